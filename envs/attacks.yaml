# The attacks' language tools. conda takes a CUDA build of PyTorch where it finds a CUDA driver.
channels: [conda-forge]
dependencies:
  - python=3.11
  - filelock
  - lemminflect
  - platformdirs
  - py-rattler
  - pyarrow
  - pytorch
  - spacy=3.8
  - tqdm
  - transformers>=5,<6
