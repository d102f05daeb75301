dashboard_title: 'heapmap: parks and users'
slug: heapmap
published: true
uuid: e5d03c9d-c8bc-5dca-a34b-69850f7e12f1
position:
  DASHBOARD_VERSION_KEY: v2
  ROOT_ID:
    id: ROOT_ID
    type: ROOT
    children: [GRID_ID]
  GRID_ID:
    id: GRID_ID
    type: GRID
    children: [ROW-totals, ROW-index, ROW-tables]
  CHART-records:
    id: CHART-records
    type: CHART
    children: []
    meta: {chartId: 1, uuid: 27b7a9dd-617b-5198-94ba-804d566f3f7d, width: 2, height: 18}
  CHART-files:
    id: CHART-files
    type: CHART
    children: []
    meta: {chartId: 2, uuid: 8bc98fac-e244-5a41-a16d-34e2e58b3fc0, width: 2, height: 18}
  CHART-bytes:
    id: CHART-bytes
    type: CHART
    children: []
    meta: {chartId: 3, uuid: c9a285f3-df8b-5fe3-b065-b57659b5c03d, width: 3, height: 18}
  CHART-extent:
    id: CHART-extent
    type: CHART
    children: []
    meta: {chartId: 4, uuid: 7e4a3a1a-1a48-5715-a3eb-c9019737d56a, width: 5, height: 18}
  ROW-totals:
    id: ROW-totals
    type: ROW
    children: [CHART-records, CHART-files, CHART-bytes, CHART-extent]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-map:
    id: CHART-map
    type: CHART
    children: []
    meta: {chartId: 5, uuid: 710f5fd2-b78f-5b33-8e6d-0f789659d041, width: 7, height: 56}
  CHART-skew:
    id: CHART-skew
    type: CHART
    children: []
    meta: {chartId: 6, uuid: d0e976b5-9558-51da-8c01-6625209acf2c, width: 5, height: 56}
  CHART-stale:
    id: CHART-stale
    type: CHART
    children: []
    meta: {chartId: 7, uuid: 80408d39-59b0-51ad-9b07-78292089ef4f, width: 7, height: 21}
  CHART-lookup:
    id: CHART-lookup
    type: CHART
    children: []
    meta: {chartId: 8, uuid: 8362c605-8292-5d9e-92f8-2dec0f402ec3, width: 5, height: 21}
  ROW-tables:
    id: ROW-tables
    type: ROW
    children: [CHART-stale, CHART-lookup]
    meta: {background: BACKGROUND_TRANSPARENT}
  ROW-index:
    id: ROW-index
    type: ROW
    children: [CHART-map, CHART-skew]
    meta: {background: BACKGROUND_TRANSPARENT}
metadata:
  cross_filters_enabled: false
  native_filter_configuration:
  - id: NATIVE_FILTER-key
    type: NATIVE_FILTER
    name: Key
    filterType: filter_select
    targets:
    - datasetUuid: c2b69c59-41b5-5bfc-bc9e-846b48be49d2
      column: {name: key}
    controlValues: {multiSelect: true, enableEmptyFilter: false, searchAllOptions: false}
    defaultDataMask:
      filterState:
        value: [user-00042]
      extraFormData:
        filters:
        - col: key
          op: IN
          val: [user-00042]
    cascadeParentIds: []
    scope:
      rootPath: [ROOT_ID]
      excluded: [1, 2, 3, 4, 5, 6, 7]
version: 1.0.0
