# The attacks' language tools, on a CPU.
channels: [conda-forge]
dependencies:
  - python=3.11
  - filelock
  - lemminflect
  - platformdirs
  - py-rattler
  - pyarrow
  - pytorch-cpu
  - spacy=3.8
  - tqdm
  - transformers>=5,<6
