# The reader. conda picks a CUDA build of PyTorch only on a machine with a CUDA driver.
channels: [conda-forge]
dependencies:
  - python=3.11
  - onnx
  - onnxruntime
  - pyarrow
  - pytorch
  - tqdm
  - transformers>=5,<6
