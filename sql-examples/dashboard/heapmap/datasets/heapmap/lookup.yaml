table_name: dashboard_lookup
description: The values of the Key filter's keys, found by Bloom filter and index.
schema: default
columns:
- {column_name: key, type: VARCHAR}
- {column_name: looked_up, type: VARCHAR, verbose_name: looked up}
- {column_name: value, type: VARCHAR}
metrics: []
uuid: d0512ca5-7f7e-5c7f-a2d3-ac6f162321b2
database_uuid: 715e7e39-b8ab-50c0-8190-5af862ff77a6
version: 1.0.0
