# Data, features, calibrators and tables: everything that needs no neural model.
channels: [conda-forge]
dependencies:
  - python=3.11
  - datasets
  - jinja2
  - matplotlib-base
  - numpy>=2
  - openpyxl
  - pandas
  - py-xgboost >=3 cpu*
  - pyarrow
  - requests
  - scikit-learn
  - tqdm
