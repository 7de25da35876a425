# Reading and fine-tuning with `device: cuda`.
channels: [conda-forge]
dependencies:
  - python>=3.11
  - accelerate
  - filelock
  - pyarrow
  - pytorch >=2.6 cuda*
  - tqdm
  - transformers>=5,<6
