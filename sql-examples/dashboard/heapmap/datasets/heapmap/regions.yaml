table_name: dashboard_regions
description: The countries near the data, which the Region filter offers.
schema: default
columns:
- {column_name: region, type: VARCHAR}
metrics: []
uuid: cd268368-68db-53af-9913-6da9a8fa35b8
database_uuid: 715e7e39-b8ab-50c0-8190-5af862ff77a6
version: 1.0.0
