slice_name: Partitions, coloured by record count
viz_type: deck_polygon
params:
  viz_type: deck_polygon
  line_column: ring
  line_type: json
  metric: {expressionType: SQL, sqlExpression: sum(record_count), label: records}
  point_radius_fixed: {type: fix, value: 0}
  row_limit: 10000
  filter_nulls: true
  reverse_long_lat: false
  mapbox_style: mapbox://styles/mapbox/light-v9
  autozoom: true
  viewport: {longitude: 0, latitude: 0, zoom: 1, bearing: 0, pitch: 0}
  filled: true
  stroked: true
  extruded: false
  multiplier: 1
  line_width: 1
  line_width_unit: pixels
  fill_color_picker: {r: 0, g: 122, b: 135, a: 1}
  stroke_color_picker: {r: 60, g: 60, b: 60, a: 1}
  linear_color_scheme: schemeOranges
  opacity: 85
  num_buckets: 5
  break_points: []
  legend_format: ',d'
  legend_position: tr
  table_filter: false
  toggle_polygons: false
  js_columns: []
uuid: 710f5fd2-b78f-5b33-8e6d-0f789659d041
dataset_uuid: 0cf4187e-4ec4-5b92-87a2-dabac61a1f0c
version: 1.0.0
