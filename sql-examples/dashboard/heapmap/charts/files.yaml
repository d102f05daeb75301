slice_name: Data files
viz_type: big_number_total
params:
  viz_type: big_number_total
  metric: {expressionType: SQL, sqlExpression: count_if(status <> 'missing'), label: files}
  y_axis_format: ',d'
  header_font_size: 0.5
  subheader_font_size: 0.15
uuid: 8bc98fac-e244-5a41-a16d-34e2e58b3fc0
dataset_uuid: 912b0661-7740-5d19-9976-80e2773f8eb5
version: 1.0.0
