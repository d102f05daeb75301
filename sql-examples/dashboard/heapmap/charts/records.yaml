slice_name: Records
viz_type: big_number_total
params:
  viz_type: big_number_total
  metric: {expressionType: SQL, sqlExpression: sum(records), label: records}
  y_axis_format: ',d'
  header_font_size: 0.5
  subheader_font_size: 0.15
uuid: 27b7a9dd-617b-5198-94ba-804d566f3f7d
dataset_uuid: 550c8bb9-0216-509d-ab9f-08506a803813
version: 1.0.0
