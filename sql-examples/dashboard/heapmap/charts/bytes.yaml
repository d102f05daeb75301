slice_name: Bytes
viz_type: big_number_total
params:
  viz_type: big_number_total
  metric: {expressionType: SQL, sqlExpression: sum(length), label: bytes}
  y_axis_format: .3s
  header_font_size: 0.5
  subheader_font_size: 0.15
uuid: c9a285f3-df8b-5fe3-b065-b57659b5c03d
dataset_uuid: 912b0661-7740-5d19-9976-80e2773f8eb5
version: 1.0.0
