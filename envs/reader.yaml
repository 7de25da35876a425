# Reading and fine-tuning on a CPU.
channels: [conda-forge]
dependencies:
  - python=3.11
  - accelerate
  - filelock
  - onnx
  - onnxruntime=*=*cpu*
  - pyarrow
  - pytorch-cpu
  - tqdm
  - transformers>=5,<6
