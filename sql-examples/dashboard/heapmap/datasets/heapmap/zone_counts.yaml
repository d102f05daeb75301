table_name: dashboard_zone_counts
description: The matching records in each zone.
schema: default
columns:
- {column_name: region, type: VARCHAR}
- {column_name: file, type: VARCHAR}
- {column_name: name, type: VARCHAR}
- {column_name: records, type: BIGINT}
metrics: []
uuid: 7625597c-68f9-58ad-a2d6-1fbef7dc8126
database_uuid: 715e7e39-b8ab-50c0-8190-5af862ff77a6
version: 1.0.0
