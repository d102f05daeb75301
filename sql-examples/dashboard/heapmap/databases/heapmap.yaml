database_name: heapmap
sqlalchemy_uri: trino://heapmap@localhost:8080/heapmap
cache_timeout: -1
expose_in_sqllab: true
allow_csv_upload: false
extra: {}
uuid: 715e7e39-b8ab-50c0-8190-5af862ff77a6
version: 1.0.0
