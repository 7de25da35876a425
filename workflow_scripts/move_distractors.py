from spanrank.data.addsent import move_distractor
from spanrank.data.example_store import load_examples, save_examples
from spanrank.data.splits import sample_every_article
from spanrank.logs import log_to

with log_to(snakemake.log[0]):
    entry = snakemake.params.entry
    tests = [e for e in load_examples(snakemake.input.examples) if e.split == "test"]
    sample = sample_every_article(tests, entry["cap"], f"{snakemake.params.seed}/moved")
    moved = [move_distractor(example, entry["moved"]["to"]) for example in sample]
    save_examples(snakemake.output.examples, moved, {"moved": entry["moved"]})
