# The attacks' language tools.
channels: [conda-forge]
dependencies:
  - python=3.11
  - lemminflect
  - platformdirs
  - py-rattler
  - pyarrow
  - pytorch
  - spacy=3.8
  - tqdm
  - transformers>=5,<6
