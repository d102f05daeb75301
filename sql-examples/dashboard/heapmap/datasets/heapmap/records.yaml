table_name: dashboard_records
description: The records that the filters leave. The table's own columns are c1, c2 and so on.
schema: default
columns:
- {column_name: region, type: VARCHAR}
- {column_name: file, type: VARCHAR}
- {column_name: shown_geometry, type: VARCHAR, verbose_name: geometry}
- {column_name: shown_path, type: VARCHAR, verbose_name: filename}
metrics: []
uuid: 17ec110c-9232-51a2-b269-39ed0b5d1103
database_uuid: 715e7e39-b8ab-50c0-8190-5af862ff77a6
version: 1.0.0
