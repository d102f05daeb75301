slice_name: 'Skew: records by file'
viz_type: echarts_timeseries_bar
params:
  viz_type: echarts_timeseries_bar
  x_axis: filename
  metrics:
  - {expressionType: SQL, sqlExpression: sum(record_count), label: records}
  groupby: []
  x_axis_sort: records
  x_axis_sort_asc: false
  xAxisLabelRotation: 45
  show_legend: false
  show_value: true
  y_axis_format: ',d'
  row_limit: 50
uuid: d0e976b5-9558-51da-8c01-6625209acf2c
dataset_uuid: 0cf4187e-4ec4-5b92-87a2-dabac61a1f0c
version: 1.0.0
