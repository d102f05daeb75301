table_name: dashboard_paths
description: The files that the File filter offers.
schema: default
columns:
- {column_name: file, type: VARCHAR}
metrics: []
uuid: 4715af40-ccdc-58fd-8353-b4692eec9305
database_uuid: 715e7e39-b8ab-50c0-8190-5af862ff77a6
version: 1.0.0
