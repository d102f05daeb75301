-- The dashboard's charts, each of which is a view. They read the table through the views that ./heapmap dashboard
-- writes for it: those whose names start with dashboard_source, dashboard_zones, dashboard_zone_pairs
-- and dashboard_settings.
--
-- Superset adds WHERE region IN (...) AND file IN (...) to a view. Trino carries that down to system.choice, which
-- gives the values back. So each view groups by those two columns, and joins the choice on its right: the bounds and
-- names in it then skip files and blocks.

-- Trino would turn a join round if it knew its left side to be small, and then skip nothing. UNNEST hides the size.
CREATE OR REPLACE VIEW dashboard_scan AS SELECT s.* FROM dashboard_source s, UNNEST(ARRAY[1]);

-- Each record in a zone. Then, in rows with no path that pass every filter, each zone itself and one row more.
CREATE OR REPLACE VIEW dashboard_zone_scan AS
SELECT zone, name, NULL AS geometry, NULL AS box, path, filename AS low_name, filename AS high_name, x1, y1, x2, y2
FROM dashboard_zone_pairs, UNNEST(ARRAY[1])
UNION ALL
SELECT *, NULL, '', U&'\+10FFFF', -infinity(), -infinity(), infinity(), infinity()
FROM (SELECT zone, name, geometry, ARRAY[x1, y1, x2, y2] FROM dashboard_zones UNION ALL VALUES (NULL, NULL, NULL, NULL));

-- Each country's mainland.
CREATE OR REPLACE VIEW dashboard_countries AS
SELECT name, max_by(ARRAY[x1, y1, x2, y2], (x2 - x1) * (y2 - y1)) AS box
FROM countries, dashboard_settings
WHERE geographic
GROUP BY name;

-- What the filters offer.
CREATE OR REPLACE VIEW dashboard_regions AS
SELECT name AS region
FROM dashboard_countries
JOIN (SELECT min(x1) AS x1, min(y1) AS y1, max(x2) AS x2, max(y2) AS y2 FROM dashboard_source_totals)
    ON box[3] >= x1 AND box[4] >= y1 AND box[1] <= x2 AND box[2] <= y2;

CREATE OR REPLACE VIEW dashboard_paths AS
SELECT path AS file FROM dashboard_source_files WHERE status <> 'missing';

CREATE OR REPLACE VIEW dashboard_keys AS
SELECT key FROM users LIMIT 20;

-- The filters, as one row. With no region the window is the whole plane, and with a mistaken one it is empty.
-- A link sets both filters, in Superset's Rison; {} stands for the value of one, and the other is kept.
CREATE OR REPLACE VIEW dashboard_choice AS
WITH typed AS (
    SELECT r.choice AS region, f.choice AS file, f.choices AS files, countries,
           transform(regexp_extract_all(r.choice, '[^\s,;:()\[\]]+(?!.*:)'), n -> try_cast(n AS double)) AS n,
           transform(f.choices, path -> regexp_extract(path, '[^/]*$')) AS names,
           'NATIVE_FILTER-%1$s:(id:NATIVE_FILTER-%1$s,filterState:(value:!(''%2$s'')),'
               || 'extraFormData:(filters:!((col:%1$s,op:IN,val:!(''%2$s'')))))' AS rison
    FROM system.choice r, system.choice f,
         (SELECT map_agg(lower(name), box) AS countries FROM dashboard_countries)
),
parsed AS (
    SELECT *,
           if(cardinality(n) = 4 AND all_match(n, edge -> abs(edge) < 1e12)
                  AND element_at(n, 1) <= element_at(n, 3) AND element_at(n, 2) <= element_at(n, 4),
              n, element_at(countries, lower(trim(region)))) AS box,
           if(region <> '', url_encode(format(rison, 'region', regexp_replace(region, '[!'']', '!$0')))) AS region_filter,
           if(file <> '', url_encode(format(rison, 'file', array_join(
               transform(files, path -> regexp_replace(path, '[!'']', '!$0')), ''',''')))) AS file_filter
    FROM typed
)
SELECT region, file, files, box IS NOT NULL AS boxed, region <> '' AND box IS NULL AS mistaken,
       coalesce(box[1], if(region = '', -infinity(), infinity())) AS west, coalesce(box[2], -infinity()) AS south,
       coalesce(box[3], infinity()) AS east, coalesce(box[4], infinity()) AS north,
       coalesce(array_min(names), '') AS first_name, coalesce(array_max(names), U&'\+10FFFF') AS last_name,
       format('./?native_filters=(%s)', concat_ws(',', format(rison, 'region', '{}'), file_filter)) AS region_link,
       format('./?native_filters=(%s)', concat_ws(',', format(rison, 'file', '{}'), region_filter)) AS file_link,
       format('./?native_filters=(%s)', coalesce(file_filter, '')) AS no_region_link,
       format('./?native_filters=(%s)', coalesce(region_filter, '')) AS no_file_link
FROM parsed;

-- Records. One without a geometry is in no window, so it takes a join that has none.
CREATE OR REPLACE VIEW dashboard_records AS
SELECT region, file, s.*
FROM dashboard_scan s JOIN dashboard_choice
    ON x2 >= west AND y2 >= south AND x1 <= east AND y1 <= north
    AND filename >= first_name AND filename <= last_name AND (file = '' OR contains(files, path))
WHERE region <> ''
UNION ALL
SELECT region, file, s.*
FROM dashboard_scan s JOIN dashboard_choice
    ON filename >= first_name AND filename <= last_name AND (file = '' OR contains(files, path))
WHERE region = '';

-- Each file's matching records, and the bytes that its statistics leave to read.
CREATE OR REPLACE VIEW dashboard_file_totals AS
SELECT region, file, path, coalesce(sum(records), 0) AS records, min(x1) AS x1, min(y1) AS y1, max(x2) AS x2, max(y2) AS y2,
       max(length) AS length, max(status) AS status, coalesce(sum(needed), 0) AS needed, bool_or(mistaken) AS mistaken,
       max(file_link) AS file_link
FROM (
    SELECT region, file, path, count(*) AS records, min(x1) AS x1, min(y1) AS y1, max(x2) AS x2, max(y2) AS y2,
           NULL AS length, NULL AS status, NULL AS needed, NULL AS mistaken, NULL AS file_link
    FROM dashboard_records
    WHERE region <> ''
    GROUP BY region, file, path
    UNION ALL
    -- Statistics answer this one.
    SELECT region, file, path, records, x1, y1, x2, y2, NULL, NULL, NULL, NULL, NULL
    FROM dashboard_source_totals JOIN dashboard_choice ON file = '' OR contains(files, path)
    WHERE region = ''
    UNION ALL
    SELECT region, file, path, NULL, NULL, NULL, NULL, NULL, f.length, status,
           CASE
               WHEN mistaken OR NOT (file = '' OR contains(files, path)) THEN 0
               WHEN status <> 'fresh' THEN f.length
               WHEN region = '' THEN if(coalesce(b.first, true), f.length)
               WHEN coalesce(b.x2, f.x2) >= west AND coalesce(b.y2, f.y2) >= south
                   AND coalesce(b.x1, f.x1) <= east AND coalesce(b.y1, f.y1) <= north THEN coalesce(b.length, f.length)
           END,
           mistaken, file_link
    FROM dashboard_source_files f
    LEFT JOIN (SELECT *, row_number() OVER (PARTITION BY path) = 1 AS first FROM dashboard_source_blocks) b USING (path)
    CROSS JOIN dashboard_choice
)
GROUP BY region, file, path;

-- Superset's tables show a text as HTML if it has a tag, so a user's text is escaped wherever it enters one.
CREATE OR REPLACE VIEW dashboard_files AS
SELECT region, file, path, records, length, if(status = 'unlisted', 'none', status) AS status,
       format('<a href="%s">%s</a>',
              replace(file_link, '{}', url_encode(regexp_replace(path, '[!'']', '!$0'))),
              replace(replace(path, '&', '&amp;'), '<', '&lt;')) AS link
FROM dashboard_file_totals
WHERE records > 0 OR (region = '' AND file = '');

CREATE OR REPLACE VIEW dashboard_totals AS
SELECT region, file, records,
       '<div class="totals"><div class="figures">'
       || format('<div><span class="records">%,d</span> records</div>', records)
       || format('<div><span class="files">%,d of %,d</span> files</div>', matched, stored)
       || format('<div><span class="share">%.1f%%</span> to read</div></div>', least(100e0 * needed / greatest(bytes, 1), 100))
       || CASE
           WHEN mistaken THEN format(
               '<div class="warning">“%s” is no region. Type %sx1 y1 x2 y2 with spaces, the least first.</div>',
               replace(replace(substr(region, 1, 40), '&', '&amp;'), '<', '&lt;'), if(geographic, 'a country, or ', ''))
           WHEN x1 IS NULL THEN '<div>Extent: none</div>'
           ELSE format(if(geographic, '%s%.4f %.4f %.4f %.4f%s', '%s%.2f %.2f %.2f %.2f%s'),
                       '<div>Extent: <span class="extent">', floor(x1 * grain + 1e-9) / grain, floor(y1 * grain + 1e-9) / grain,
                       ceil(x2 * grain - 1e-9) / grain, ceil(y2 * grain - 1e-9) / grain, '</span></div>')
       END
       || format('<div>The filters need at most %,d of the %,d bytes on disk.</div><div class="health">', least(needed, bytes), bytes)
       || concat_ws(' ',
           if(deleted > 0, format('<span class="warning">Deleted, and left out: %,d.</span>', deleted)),
           CASE
               WHEN unindexed = 0 THEN if(deleted = 0, 'The index describes every file.')
               WHEN changed = 0 AND unindexed = stored AND deleted = 0 THEN 'Not indexed. ' || how_to_index
               ELSE format('<span class="warning">Changed or new since indexing: %,d.</span> %s', unindexed, how_to_index)
           END)
       || '</div></div>' AS html
FROM (
    SELECT region, file, sum(records) AS records, count_if(records > 0) AS matched, count(length) AS stored,
           min(x1) AS x1, min(y1) AS y1, max(x2) AS x2, max(y2) AS y2, bool_or(mistaken) AS mistaken,
           coalesce(sum(length), 0) AS bytes, sum(needed) AS needed, count_if(status = 'missing') AS deleted,
           count_if(status = 'stale') AS changed, count_if(status IN ('stale', 'unlisted')) AS unindexed
    FROM dashboard_file_totals
    GROUP BY region, file
), (SELECT *, if(geographic, 1e4, 1e2) AS grain FROM dashboard_settings);

CREATE OR REPLACE VIEW dashboard_zone_counts AS
SELECT region, file, zone, records,
       format('<span>%s</span>', replace(replace(name, '&', '&amp;'), '<', '&lt;')) AS name
FROM (
    SELECT region, file, zone, max(name) AS name, count(path) AS records
    FROM dashboard_zone_scan JOIN dashboard_choice
        ON x2 >= west AND y2 >= south AND x1 <= east AND y1 <= north
        AND high_name >= first_name AND low_name <= last_name AND (file = '' OR path IS NULL OR contains(files, path))
    WHERE zone IS NOT NULL
    GROUP BY region, file, zone
);

CREATE OR REPLACE VIEW dashboard_lookup AS
SELECT choice AS key, format('<span>%s</span>', replace(replace(wanted, '&', '&amp;'), '<', '&lt;')) AS looked_up,
       if(users.key IS NULL, '<span class="warning">no such key</span>',
          format('<span>%s</span>', replace(replace(CAST(value AS varchar), '&', '&amp;'), '<', '&lt;'))) AS value
FROM users CROSS JOIN UNNEST(ARRAY[1])
RIGHT JOIN (SELECT choice, wanted FROM system.choice, UNNEST(choices) AS keys (wanted)) ON users.key = wanted
UNION ALL
SELECT choice, 'Choose or type a key in the Key filter.', '' FROM system.choice WHERE cardinality(choices) = 0;
