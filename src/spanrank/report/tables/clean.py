"""The paper's Table 2: feature ablations in the clean setting."""

from spanrank.report.ablations import ablation_table
from spanrank.report.metrics import Metrics
from spanrank.report.table import Table


def build(metrics: Metrics) -> Table:
    return ablation_table(metrics, "clean", "trained on the original alone")
