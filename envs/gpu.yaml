# Reading, fine-tuning and rewording with `device: cuda`.
# On a login node with no GPU, build it with CONDA_OVERRIDE_CUDA set to the cards' CUDA version.
channels: [conda-forge]
dependencies:
  - python=3.11
  - accelerate
  - filelock
  - lemminflect
  - platformdirs
  - py-rattler
  - pyarrow
  - pytorch >=2.6 cuda*
  - spacy=3.8
  - tqdm
  - transformers>=5,<6
