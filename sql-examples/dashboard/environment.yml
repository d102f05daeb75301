channels:
  - conda-forge
dependencies:
  - superset=4.1.2
  - trino-python-client
  # Superset 4.1.2 sets no upper bound on these, and fails with newer ones.
  - flask-limiter<3.13
  - marshmallow<4
  - setuptools<81
  - wtforms<3
