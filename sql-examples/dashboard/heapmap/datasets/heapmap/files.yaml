table_name: dashboard_files
description: Each data file with its matching records as they are now, and whether the index still describes it.
schema: default
columns:
- {column_name: region, type: VARCHAR}
- {column_name: file, type: VARCHAR}
- {column_name: link, type: VARCHAR, verbose_name: name}
- {column_name: records, type: BIGINT}
- {column_name: length, type: BIGINT, verbose_name: bytes on disk}
- {column_name: status, type: VARCHAR, verbose_name: index}
metrics: []
uuid: 53ee4ac2-8d19-5dd8-994f-ba80076f8c60
database_uuid: 715e7e39-b8ab-50c0-8190-5af862ff77a6
version: 1.0.0
