dashboard_title: heapmap
slug: heapmap
published: true
uuid: e5d03c9d-c8bc-5dca-a34b-69850f7e12f1
css: |
  .dashboard-chart td { white-space: pre; }
  /* The maps and the totals are tables of one cell, here without the look of a table. */
  .chart-slice:has(.map, .totals) :is(.header-title, .filter-counts, th *) { display: none !important; }
  .chart-slice:has(.map, .totals) th { height: 1px; }
  .chart-slice:has(.map, .totals) > :first-child { position: absolute; top: 0; right: 2px; z-index: 2; }
  .chart-slice:has(.map, .totals) :is(.dashboard-chart, .chart-container, .slice_container, .slice_container div:has(table)) {
    height: auto !important; overflow: visible !important;
  }
  .chart-slice:has(.map, .totals) :is(tr, th, td) { padding: 0 !important; border: 0 !important; background: none !important; white-space: normal; }
  .chart-slice:has(.map, .totals) :is(table, col) { width: 100% !important; table-layout: fixed !important; }
  .map { max-width: 500px; margin: 0 auto; font-size: 12px; line-height: 18px; }
  .map .canvas { position: relative; aspect-ratio: 600 / 540; margin-bottom: 6px; overflow: hidden; outline: 1px solid #d5dcdf; }
  .map .canvas > * { position: absolute; }
  .map .canvas > :is(img, .zone) { left: 0; top: 0; width: 100%; height: 100%; }
  .map .coast { background: #dcecf5; }
  .map .plain { background: #f4f5f3; }
  .map .overlay { pointer-events: none; }
  .map .shade { background: hsl(calc(50 - 62 * var(--share)), 88%, calc(83% - 57% * var(--share))); }
  .map .vacant { background: #fff; opacity: 0.4; }
  .map .cell { width: 2.55%; height: 2.83%; }
  .map .cell:hover { outline: 2px solid #16323b; z-index: 1; }
  .map .cell.densest { z-index: 1; }
  .map .cell.densest::after { content: ""; position: absolute; inset: -7px; border: 2px solid #0b3d91; border-radius: 50%; box-shadow: 0 0 0 1px #fff; pointer-events: none; }
  .map .zone:hover { filter: brightness(0.85); }
  .map .fresh { color: #0b6e8a; }
  .map .unlisted { color: #66757b; }
  .map .stale { color: #c2410c; }
  .map .record { color: #8b1a6b; }
  .map .file { border: 1.5px solid; }
  .map .file.stale, .map .file.unlisted { border-style: dashed; }
  .map .file:hover { background: rgba(11, 110, 138, 0.2); }
  .map .name { z-index: 1; padding: 0 3px; transform: translate(-50%, -50%); overflow: hidden; background: #fff; color: #16323b; font-size: 11px; line-height: 15px; text-overflow: ellipsis; white-space: pre; }
  .map .key, .map .ramp { display: inline-block; width: 10px; height: 10px; margin: 0 4px; background: currentColor; }
  .map .ramp { width: 110px; background: linear-gradient(to right in hsl, hsl(50, 88%, 83%), hsl(-12, 88%, 26%)); }
  .map .peak { font-weight: 600; }
  .totals { font-size: 12px; line-height: 20px; }
  .totals .figures { display: flex; flex-wrap: wrap; justify-content: space-between; margin: 4px 16px 10px 0; }
  .totals .figures span { font-size: 20px; font-weight: 600; }
  .totals code { display: inline-block; padding: 0; background: none; color: inherit; font-size: 11px; }
  .dashboard-chart .warning { color: #c2410c; font-weight: 600; }
position:
  DASHBOARD_VERSION_KEY: v2
  ROOT_ID: {id: ROOT_ID, type: ROOT, children: [GRID_ID]}
  GRID_ID: {id: GRID_ID, type: GRID, children: [ROW-page]}
  ROW-page: {id: ROW-page, type: ROW, children: [COLUMN-maps, COLUMN-tables], meta: {background: BACKGROUND_TRANSPARENT}}
  COLUMN-maps: {id: COLUMN-maps, type: COLUMN, children: [TABS-maps], meta: {width: 6, background: BACKGROUND_TRANSPARENT}}
  COLUMN-tables: {id: COLUMN-tables, type: COLUMN, children: [CHART-totals, TABS-tables], meta: {width: 6, background: BACKGROUND_TRANSPARENT}}
  CHART-totals: {id: CHART-totals, type: CHART, children: [], meta: {chartId: 4, uuid: 1381299c-c885-5d53-af50-ebb280d40edb, width: 6, height: 20}}
  TABS-maps: {id: TABS-maps, type: TABS, children: [TAB-density, TAB-map, TAB-zones], meta: {width: 6}}
  TAB-density: {id: TAB-density, type: TAB, children: [ROW-density], meta: {text: Density}}
  ROW-density: {id: ROW-density, type: ROW, children: [CHART-density], meta: {background: BACKGROUND_TRANSPARENT}}
  CHART-density: {id: CHART-density, type: CHART, children: [], meta: {chartId: 1, uuid: a8f72306-7319-581c-9f20-c6f516aa07f8, width: 6, height: 68}}
  TAB-map: {id: TAB-map, type: TAB, children: [ROW-map], meta: {text: Map}}
  ROW-map: {id: ROW-map, type: ROW, children: [CHART-map], meta: {background: BACKGROUND_TRANSPARENT}}
  CHART-map: {id: CHART-map, type: CHART, children: [], meta: {chartId: 2, uuid: 0e867732-75a9-5f24-a33a-8cce519a5b81, width: 6, height: 68}}
  TAB-zones: {id: TAB-zones, type: TAB, children: [ROW-zones], meta: {text: Zones}}
  ROW-zones: {id: ROW-zones, type: ROW, children: [CHART-zones], meta: {background: BACKGROUND_TRANSPARENT}}
  CHART-zones: {id: CHART-zones, type: CHART, children: [], meta: {chartId: 3, uuid: 289576fd-2d1c-58cc-98cc-aeb49cce445c, width: 6, height: 68}}
  TABS-tables: {id: TABS-tables, type: TABS, children: [TAB-records, TAB-files, TAB-zone_counts, TAB-lookup], meta: {width: 6}}
  TAB-records: {id: TAB-records, type: TAB, children: [ROW-records], meta: {text: Records}}
  ROW-records: {id: ROW-records, type: ROW, children: [CHART-records], meta: {background: BACKGROUND_TRANSPARENT}}
  CHART-records: {id: CHART-records, type: CHART, children: [], meta: {chartId: 5, uuid: 97b3b5bd-1bcc-58cc-b3cb-d3d91755ad33, width: 6, height: 46}}
  TAB-files: {id: TAB-files, type: TAB, children: [ROW-files], meta: {text: Files}}
  ROW-files: {id: ROW-files, type: ROW, children: [CHART-files], meta: {background: BACKGROUND_TRANSPARENT}}
  CHART-files: {id: CHART-files, type: CHART, children: [], meta: {chartId: 6, uuid: 276557f9-7d28-5db0-93fb-0f60dd2eee97, width: 6, height: 46}}
  TAB-zone_counts: {id: TAB-zone_counts, type: TAB, children: [ROW-zone_counts], meta: {text: By zone}}
  ROW-zone_counts: {id: ROW-zone_counts, type: ROW, children: [CHART-zone_counts], meta: {background: BACKGROUND_TRANSPARENT}}
  CHART-zone_counts: {id: CHART-zone_counts, type: CHART, children: [], meta: {chartId: 7, uuid: c1eb48f4-6a1d-587a-abcc-40d85c86a823, width: 6, height: 46}}
  TAB-lookup: {id: TAB-lookup, type: TAB, children: [ROW-lookup], meta: {text: Key lookup}}
  ROW-lookup: {id: ROW-lookup, type: ROW, children: [CHART-lookup], meta: {background: BACKGROUND_TRANSPARENT}}
  CHART-lookup: {id: CHART-lookup, type: CHART, children: [], meta: {chartId: 8, uuid: d79b9869-37e7-53d4-98f7-b362662c7661, width: 6, height: 46}}
metadata:
  # A click sets the filters themselves, so there is no second choice for charts to disagree about.
  cross_filters_enabled: false
  native_filter_configuration:
  - id: NATIVE_FILTER-region
    type: NATIVE_FILTER
    name: Region
    description: A country, or any box as x1 y1 x2 y2
    filterType: filter_select
    targets:
    - datasetUuid: cd268368-68db-53af-9913-6da9a8fa35b8
      column: {name: region}
    controlValues: {multiSelect: false, enableEmptyFilter: false, searchAllOptions: false}
    defaultDataMask: {filterState: {}, extraFormData: {}}
    cascadeParentIds: []
    scope:
      rootPath: [ROOT_ID]
      excluded: [8]
  - id: NATIVE_FILTER-file
    type: NATIVE_FILTER
    name: File
    description: One or more data files
    filterType: filter_select
    targets:
    - datasetUuid: 4715af40-ccdc-58fd-8353-b4692eec9305
      column: {name: file}
    controlValues: {multiSelect: true, enableEmptyFilter: false, searchAllOptions: true}
    defaultDataMask: {filterState: {}, extraFormData: {}}
    cascadeParentIds: []
    scope:
      rootPath: [ROOT_ID]
      excluded: [8]
  - id: NATIVE_FILTER-key
    type: NATIVE_FILTER
    name: Key
    description: Any key of users
    filterType: filter_select
    targets:
    - datasetUuid: 7cfd4d07-4d7e-5c89-8e30-306cd76dd2ab
      column: {name: key}
    controlValues: {multiSelect: true, enableEmptyFilter: false, searchAllOptions: false}
    defaultDataMask: {filterState: {}, extraFormData: {}}
    cascadeParentIds: []
    scope:
      rootPath: [ROOT_ID]
      excluded: [1, 2, 3, 4, 5, 6, 7]
version: 1.0.0
