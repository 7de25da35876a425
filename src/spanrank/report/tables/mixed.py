"""The paper's Table 3: feature ablations in the mixed setting."""

from spanrank.report.ablations import ablation_table
from spanrank.report.metrics import Metrics
from spanrank.report.table import Table


def build(metrics: Metrics) -> Table:
    return ablation_table(metrics, "mixed", "trained on the original and on the set under test")
