from pathlib import Path

from spanrank.attacks.parser import fetch_parser
from spanrank.logs import log_to

with log_to(snakemake.log[0]):
    fetch_parser(Path(snakemake.output.folder))
