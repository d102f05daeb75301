channels:
  - conda-forge
dependencies:
  - superset=4.1.2
  - trino-python-client
  # Superset 4.1.2 sets no upper bound on these two, and does not start with newer ones.
  - marshmallow<4
  - setuptools<81
