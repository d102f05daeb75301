-- The three maps. Each is one cell of a Superset table, which needs no script: two SVG pictures, and between them
-- links that the dashboard's CSS draws. The canvas is 600 by 540, and a point lies at (ox + x * sx, oy - y * sy).

-- The box to show. With no region it is around the records, but for those at 0, 0 and for any of the outermost 2%
-- that lie further from the others than those are wide.
CREATE OR REPLACE VIEW dashboard_view AS
WITH edges AS (
    SELECT region, file, arbitrary(ROW(files, first_name, last_name, region_link, file_link, no_region_link, no_file_link)) AS c,
           ARRAY[min(x1), min(y1), max(x2), max(y2)] AS whole, least(count(x1) / 50 + if(count(x1) < 5, 1, 2), 2000) AS k,
           min(x1, 2000) FILTER (WHERE x1 <> 0 OR y2 <> 0) AS wests, min(y1, 2000) FILTER (WHERE x1 <> 0 OR y2 <> 0) AS souths,
           max(x2, 2000) FILTER (WHERE x1 <> 0 OR y2 <> 0) AS easts, max(y2, 2000) FILTER (WHERE x1 <> 0 OR y2 <> 0) AS norths
    FROM dashboard_scan JOIN dashboard_choice
        ON filename >= first_name AND filename <= last_name AND (file = '' OR contains(files, path))
    WHERE region = ''
    GROUP BY region, file
),
core AS (
    SELECT *, greatest(element_at(easts, k) - element_at(wests, k), element_at(norths, k) - element_at(souths, k)) AS reach
    FROM edges
)
SELECT region, file, c[1] AS files, c[2] AS first_name, c[3] AS last_name, c[4] AS region_link, c[5] AS file_link,
       c[6] AS no_region_link, c[7] AS no_file_link,
       -infinity() AS west, -infinity() AS south, infinity() AS east, infinity() AS north, whole,
       coalesce(array_min(filter(wests, x -> x >= element_at(wests, k) - reach)), whole[1], 0) AS left_x,
       coalesce(array_min(filter(souths, y -> y >= element_at(souths, k) - reach)), whole[2], 0) AS low_y,
       coalesce(array_max(filter(easts, x -> x <= element_at(easts, k) + reach)), whole[3], 0) AS right_x,
       coalesce(array_max(filter(norths, y -> y <= element_at(norths, k) + reach)), whole[4], 0) AS high_y
FROM core
UNION ALL
SELECT region, file, files, first_name, last_name, region_link, file_link, no_region_link, no_file_link,
       west, south, east, north, NULL, if(boxed, west, 0), if(boxed, south, 0), if(boxed, east, 0), if(boxed, north, 0)
FROM (SELECT * FROM dashboard_choice WHERE region <> '');

-- What all maps share. In page, {marks}, {drawing} (in base64) and {legend} stand for a map's own, and {tab} for its tab.
CREATE OR REPLACE VIEW dashboard_frame AS
WITH centred AS (
    SELECT *, if(geographic, greatest(cos(radians(cy)), 0.2), 1) AS squeeze, if(geographic, 1e-4, 1e-3) AS least_size
    FROM (SELECT *, (left_x + right_x) / 2 AS cx, (low_y + high_y) / 2 AS cy FROM dashboard_view), dashboard_settings
),
scaled AS (
    SELECT *, sy * squeeze AS sx, 300 - cx * sy * squeeze AS ox, 270 + cy * sy AS oy,
           format('%%.%df', CAST(greatest(ceil(log10(sy)), 0) AS integer)) AS number,
           -- Of a unit of y. Without a reference system, the scale is in the coordinates' own unit.
           if(geographic, 111195, try(transform(
               ARRAY[transform(ARRAY[cy, cy + 1], y -> ST_GeometryFromText(st_transform(ST_Point(cx, y), crs, 'EPSG:4326')))],
               p -> 1000 * great_circle_distance(ST_Y(p[1]), ST_X(p[1]), ST_Y(p[2]), ST_X(p[2])))[1])) AS meters
    FROM (
        SELECT *, least(570 / (greatest(right_x - left_x, least_size) * squeeze), 510 / greatest(high_y - low_y, least_size)) AS sy
        FROM centred
    )
),
-- Round lengths for the grid and the scale bar: 1, 2 or 5 times a power of ten.
ruled AS (
    SELECT *, format('%1$s %1$s %1$s %1$s', number) AS box_format,
           -- The coast is too coarse for a view of less than two degrees.
           geographic AND 540 / sy >= 2 AS coasted,
           transform(ARRAY[220 / sx, 220 / sy, 150 / sy * coalesce(meters, 1)], most -> array_max(filter(
               transform(ARRAY[1, 2, 5], digit -> digit * power(10, floor(log10(most)))), step -> step <= most * 1.001))) AS steps
    FROM scaled
)
SELECT region, file, files, first_name, last_name, west, south, east, north, whole, ox, oy, sx, sy, number, box_format,
       region_link, file_link,
       format('<div class="map"><div class="canvas"><img class="%s" src="data:image/svg+xml;base64,%s">{marks}'
                  || '<img class="overlay" src="data:image/svg+xml;base64,%s{drawing}"></div>',
              if(coasted, 'coast', 'plain'),
              to_base64(to_utf8('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 540">' || land || grid || '</svg>')),
              -- Whole triples of bytes, so that more base64 can follow.
              to_base64(to_utf8(rpad(overlay, (length(overlay) + 2) / 3 * 3, ' '))))
       || '<div class="legend">{legend}</div><div class="ways">'
       || concat_ws(' · ',
           if(region <> '' AND west < east, format('<a class="zoom-out" href="%s#{tab}">Zoom out</a>', replace(region_link, '{}',
               format(box_format, cx - 900 / sx, cy - 810 / sy, cx + 900 / sx, cy + 810 / sy)))),
           if(region <> '', format('<a class="no-region" href="%s#{tab}">Clear the region</a>', no_region_link)),
           if(file <> '', format('<a class="no-file" href="%s#{tab}">All files</a>', no_file_link)),
           if(ox + whole[1] * sx < 0 OR ox + whole[3] * sx > 600 OR oy - whole[4] * sy < 0 OR oy - whole[2] * sy > 540,
              format('Some records lie far outside this view. <a class="whole" href="%s#{tab}">Show all</a>', replace(region_link, '{}',
                  format(box_format, whole[1] - 2 / sx, whole[2] - 2 / sy, whole[3] + 2 / sx, whole[4] + 2 / sy)))))
       || '</div></div>' AS page
FROM (
    SELECT *, format('<path fill="#f7f4ea" fill-rule="evenodd" d="%s"/>', coast) AS land,
           format('<path stroke="#16323b" stroke-opacity="0.13" d="%s%s"/>',
                  array_join(transform(xs, x -> format('M%.1f 0V540', ox + x * sx)), ''),
                  array_join(transform(ys, y -> format('M0 %.1fH600', oy - y * sy)), '')) AS grid,
           '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 540">'
               || format('<path fill="none" stroke="#44565c" stroke-opacity="0.45" stroke-width="0.8" d="%s"/>', coast)
               || '<g font-family="sans-serif" font-size="13" fill="#3d525a" stroke="#fff" stroke-width="3" paint-order="stroke">'
               || array_join(transform(filter(xs, x -> ox + x * sx BETWEEN 60 AND 540),
                   x -> format('<text x="%.0f" y="14">%s</text>', ox + x * sx + 3, format(label, x))), '')
               || array_join(transform(filter(ys, y -> oy - y * sy BETWEEN 30 AND 500),
                   y -> format('<text x="3" y="%.0f">%s</text>', oy - y * sy - 3, format(label, y))), '')
               || format('<text x="12" y="521">%s</text></g><path d="M10 524v7h%.1fv-7" fill="none" stroke="#16323b" stroke-width="2"/>',
                         regexp_replace(format('%,.6f', steps[3] / if(steps[3] >= 1000 AND meters IS NOT NULL, 1000, 1)), '\.?0+$', '')
                             || CASE WHEN meters IS NULL THEN ' units' WHEN steps[3] >= 1000 THEN ' km' ELSE ' m' END,
                         steps[3] / coalesce(meters, 1) * sy)
               || if(region <> '', format(
                   '<path d="M%.1f %.1fH%.1fV%.1fH%1$.1fz" fill="none" stroke="#16323b" stroke-dasharray="2 4"/>',
                   ox + left_x * sx, oy - low_y * sy, ox + right_x * sx, oy - high_y * sy), '') AS overlay
    FROM (
        SELECT *, format('%%.%df', CAST(greatest(-floor(log10(least(steps[1], steps[2])) + 1e-9), 0) AS integer)) AS label,
               transform(sequence(0, 7), i -> (ceil(-ox / sx / steps[1]) + i) * steps[1]) AS xs,
               transform(sequence(0, 7), i -> (floor(oy / sy / steps[2]) - i) * steps[2]) AS ys,
               regexp_replace(array_join(transform(
                   filter(coasts, c -> coasted AND ox + c[4] * sx > 0 AND ox + c[2] * sx < 600 AND oy - c[3] * sy > 0 AND oy - c[5] * sy < 540),
                   c -> regexp_replace(regexp_replace(c[1], '^[A-Z ]+|\)', ''), '[, ]*\([ (]*', 'M')), ''),
                   '([-\d.]+) ([-\d.]+)', p -> format('%.1f %.1f', ox + CAST(p[1] AS double) * sx, oy - CAST(p[2] AS double) * sy)) AS coast
        FROM ruled, (SELECT array_agg(ROW(geometry, x1, y1, x2, y2)) AS coasts FROM countries)
    )
);

-- The matching records, each beside the frame. One row with no path passes every filter, so that an empty map is drawn too.
CREATE OR REPLACE VIEW dashboard_drawn AS
SELECT f.*, path, geometry, x1, y1, x2, y2
FROM (
    SELECT path, filename AS low_name, filename AS high_name, geometry, x1, y1, x2, y2 FROM dashboard_scan
    UNION ALL
    VALUES (NULL, '', U&'\+10FFFF', NULL, -infinity(), -infinity(), infinity(), infinity())
) JOIN dashboard_frame f
    ON x2 >= west AND y2 >= south AND x1 <= east AND y1 <= north
    AND high_name >= first_name AND low_name <= last_name AND (file = '' OR path IS NULL OR contains(files, path));

-- 40 by 36 cells. A record counts where the middle of its bounds is, or of their part in the region.
CREATE OR REPLACE VIEW dashboard_density AS
WITH cells AS (
    SELECT region, file, c, r, count(path) AS records, arbitrary(ox) AS ox, arbitrary(oy) AS oy, arbitrary(sx) AS sx, arbitrary(sy) AS sy,
           arbitrary(number) AS number, arbitrary(box_format) AS box_format, arbitrary(region_link) AS region_link,
           arbitrary(page) FILTER (WHERE path IS NULL) AS page
    FROM (
        SELECT *, if(path IS NULL, -1, least(greatest(floor((ox + (greatest(x1, west) + least(x2, east)) / 2 * sx) / 15), -1), 40)) AS c,
               if(path IS NULL, -1, least(greatest(floor((oy - (greatest(y1, south) + least(y2, north)) / 2 * sy) / 15), -1), 36)) AS r
        FROM dashboard_drawn
    )
    GROUP BY region, file, c, r
),
ranked AS (
    SELECT *, max(if(shown, records)) OVER (PARTITION BY region, file) AS most,
           shown AND row_number() OVER (PARTITION BY region, file ORDER BY shown DESC, records DESC, r, c) = 1 AS densest,
           format(number || ' ' || number, x, y) AS place,
           replace(region_link, '{}', format(box_format, x - 57 / sx, y - 51 / sy, x + 57 / sx, y + 51 / sy)) || '#TAB-density' AS link
    FROM (
        SELECT *, c BETWEEN 0 AND 39 AND r BETWEEN 0 AND 35 AS shown, (15 * c + 7.5 - ox) / sx AS x, (oy - 15 * r - 7.5) / sy AS y
        FROM cells
    )
)
SELECT region, file, replace(replace(replace(replace(max(page), '{tab}', 'TAB-density'), '{drawing}', to_base64(to_utf8('</svg>'))),
    '{legend}', coalesce(
        format('1<span class="ramp"></span>%,d records in a cell. Click one to zoom in.<div class="peak">', max(most))
        || max(format('Densest: <a href="%s">%,d around %s</a></div>', link, records, place)) FILTER (WHERE densest),
        'No record is here.')),
    '{marks}', coalesce(array_join(array_agg(format(
        '<a class="cell shade%s" style="left:%.1f%%;top:%.3f%%;--share:%.3f" title="%,d %s around %s" href="%s"></a>',
        if(densest, ' densest', ''), c * 2.5e0, r / 0.36e0, sqrt(1e0 * records / most), records, if(records = 1, 'record', 'records'),
        place, link)) FILTER (WHERE shown), ''), '')) AS html
FROM ranked
GROUP BY region, file;

-- The rectangle around each file's matching records as they are now, and 2,000 of those records, drawn by lot.
CREATE OR REPLACE VIEW dashboard_map AS
WITH grouped AS (
    SELECT region, file, if(by_file, path) AS path, count(path) AS records,
           min(ox + x1 * sx) AS box_left, min(oy - y2 * sy) AS box_top, max(ox + x2 * sx) AS box_right, max(oy - y1 * sy) AS box_bottom,
           min_by(ROW(x1, y1, x2, y2, if(x1 < x2 OR y1 < y2, if(length(geometry) < 20000, geometry))), random(), 2000)
               FILTER (WHERE NOT by_file AND path IS NOT NULL) AS sample,
           arbitrary(ox) AS ox, arbitrary(oy) AS oy, arbitrary(sx) AS sx, arbitrary(sy) AS sy, arbitrary(file_link) AS file_link,
           arbitrary(page) FILTER (WHERE path IS NULL) AS page
    FROM dashboard_drawn, (VALUES true, false) AS twice (by_file)
    GROUP BY region, file, 3
),
-- A margin makes a single point visible, and a wider one each further file with the same rectangle.
boxes AS (
    SELECT region, file, path, records, length, status, page, sample, ox, oy, sx, sy, twin,
           greatest(box_left - 5 * twin + 2, 5 * twins - 5 * twin) AS l, greatest(box_top - 5 * twin + 2, 5 * twins - 5 * twin) AS t,
           least(box_right + 5 * twin - 2, 600 - 5 * twins + 5 * twin) AS r, least(box_bottom + 5 * twin - 2, 540 - 5 * twins + 5 * twin) AS b,
           path IS NOT NULL AND row_number() OVER (PARTITION BY region, file ORDER BY path IS NULL, records DESC) <= 1000 AS shown,
           count(path) OVER (PARTITION BY region, file) AS total,
           replace(file_link, '{}', url_encode(regexp_replace(path, '[!'']', '!$0'))) || '#TAB-map' AS link,
           replace(replace(replace(replace(path, '&', '&amp;'), '<', '&lt;'), '>', '&gt;'), '"', '&quot;') AS name
    FROM (
        SELECT *, row_number() OVER (same ORDER BY path) AS twin, count(*) OVER same AS twins
        FROM grouped LEFT JOIN (SELECT path, length, status FROM dashboard_source_files) USING (path)
        WINDOW same AS (PARTITION BY region, file, path IS NULL, greatest(box_left, 0), greatest(box_top, 0),
                        least(box_right, 600), least(box_bottom, 540))
    )
),
marked AS (
    SELECT *, format('title="%s: %,d records, %,d bytes, %s" href="%s"', name, records, length,
                     CASE status WHEN 'fresh' THEN 'indexed' WHEN 'stale' THEN 'changed since indexing' ELSE 'not indexed' END, link) AS attributes,
           array_join(transform(sample, s -> if(
               (s[3] - s[1]) * sx + (s[4] - s[2]) * sy >= 6
                   AND regexp_like(s[5], '^(MULTI)?(POLYGON|LINESTRING)[ ZM]*\(') AND strpos(s[5], 'EMPTY') = 0,
               '<path d="' || regexp_replace(
                   regexp_replace(regexp_replace(s[5], '^[A-Z ]+|\)', ''), '[, ]*\([ (]*', 'M'), '([-+\d.eE]+)\s+([-+\d.eE]+)[^,M]*',
                   p -> format('%.1f %.1f', ox + CAST(p[1] AS double) * sx, oy - CAST(p[2] AS double) * sy)) || '"/>',
               format('<path stroke-width="%d" d="M%.1f %.1fH%.1fV%.1fH%2$.1fz"/>',
                      if((s[3] - s[1]) * sx + (s[4] - s[2]) * sy < 6, if(records < 200, 7, 3), 1),
                      ox + s[1] * sx, oy - s[2] * sy, ox + s[3] * sx, oy - s[4] * sy))), '') AS drawing
    FROM boxes
)
SELECT region, file, replace(replace(replace(replace(max(page), '{tab}', 'TAB-map'),
    '{drawing}', to_base64(to_utf8(
        '<g fill="none" stroke="#8b1a6b" stroke-opacity="0.7" stroke-linecap="round" stroke-linejoin="round">'
        || coalesce(max(drawing), '') || '</g></svg>'))),
    '{legend}', '<span class="key fresh"></span>indexed file <span class="key unlisted"></span>not indexed '
        || '<span class="key stale"></span>changed <span class="key record"></span>'
        || if(max(records) > 2000, format('2,000 of %,d records, by lot', max(records)), 'record')
        || '<div>Click a file to choose it.' || if(max(total) > 1000, format(' Only the 1,000 fullest of %,d are drawn.', max(total)), '') || '</div>'),
    -- The larger lie beneath, and the labels, which are links too, above all.
    '{marks}', coalesce(array_join(array_agg(format(
        '<a class="file %s" style="left:%.2f%%;top:%.2f%%;width:%.2f%%;height:%.2f%%" %s></a>',
        status, l / 6, t / 5.4, (r - l) / 6, (b - t) / 5.4, attributes) ORDER BY (r - l) * (b - t) DESC) FILTER (WHERE shown AND l < r AND t < b), ''), '')
    || coalesce(array_join(array_agg(format(
        '<a class="name" style="left:%.2f%%;top:%.2f%%;max-width:%.2f%%" %s>%s</a>',
        (l + r) / 12, ((t + b) / 2 + 22 * (twin - 1)) / 5.4, least(greatest(r - l, 95), 180) / 6, attributes,
        regexp_replace(name, '-[0-9a-f]{16}-[0-9a-f]{8}\..*$', '')))
        FILTER (WHERE shown AND total BETWEEN 2 AND 40 AND r - l > 50 AND t < b), ''), '')) AS html
FROM marked
GROUP BY region, file;

-- Each zone in view, shaded by the matching records that meet it. A link is clipped to its zone's shape.
CREATE OR REPLACE VIEW dashboard_zone_map AS
WITH counted AS (
    SELECT region, file, zone, count(path) AS records, max(name) AS name, arbitrary(geometry) AS geometry,
           arbitrary(ox) AS ox, arbitrary(oy) AS oy, arbitrary(sx) AS sx, arbitrary(sy) AS sy, arbitrary(box_format) AS box_format,
           arbitrary(region_link) AS region_link, arbitrary(page) FILTER (WHERE zone IS NULL) AS page, arbitrary(box) AS box
    FROM dashboard_zone_scan JOIN dashboard_frame
        ON x2 >= west AND y2 >= south AND x1 <= east AND y1 <= north
        AND high_name >= first_name AND low_name <= last_name AND (file = '' OR path IS NULL OR contains(files, path))
    GROUP BY region, file, zone
),
ranked AS (
    SELECT *, row_number() OVER (PARTITION BY region, file ORDER BY zone IS NULL, records DESC, zone) AS place,
           greatest(max(records) OVER (PARTITION BY region, file), 1) AS most, count(zone) OVER (PARTITION BY region, file) AS total
    FROM counted
    WHERE zone IS NULL OR (ox + box[3] * sx > 0 AND ox + box[1] * sx < 600 AND oy - box[2] * sy > 0 AND oy - box[4] * sy < 540)
),
shaped AS (
    SELECT *, replace(replace(replace(replace(replace(name, '&', '&amp;'), '<', '&lt;'), '>', '&gt;'), '"', '&quot;'), '{', '&#123;') AS label,
           replace(region_link, '{}', format(box_format, box[1] - 1 / sx, box[2] - 1 / sy, box[3] + 1 / sx, box[4] + 1 / sy)) || '#TAB-zones' AS link,
           -- Rings in hundredths of the canvas, each after an M, without the points that repeat at this scale.
           regexp_replace(regexp_replace(
               regexp_replace(regexp_replace(geometry, '^[A-Z ]+|\)|EMPTY', ''), '[, ]*\([ (]*', 'M'), '([-+\d.eE]+) ([-+\d.eE]+)[^,M]*,? *',
               p -> format('%.1f %.1f,', (ox + CAST(p[1] AS double) * sx) / 6, (oy - CAST(p[2] AS double) * sy) / 5.4)),
               '(?<=[,M])([^,M]+,)\1+', '$1') AS rings
    FROM ranked
    WHERE zone IS NULL OR place <= 3000
)
SELECT region, file, replace(replace(replace(replace(max(page), '{tab}', 'TAB-zones'),
    '{drawing}', to_base64(to_utf8(
        '<path transform="scale(6 5.4)" fill="none" stroke="#5b4a42" stroke-opacity="0.7" stroke-width="0.12" d="'
        || replace(array_join(array_agg(rings), ''), ',', ' ') || '"/></svg>'))),
    '{legend}', if(max(total) = 0, 'No zone is in view. The option --zones FILE gives the dashboard your polygons.',
        format('1<span class="ramp"></span>%,d records in a zone. Click one to zoom in.<div class="peak">', max(most))
        || if(max(total) > 3000, format('Only the 3,000 fullest of %,d are drawn. ', max(total)), '')
        || coalesce(max(format('Fullest: <a href="%s">%s, with %,d</a>', link, label, records)) FILTER (WHERE place = 1 AND records > 0), '')
        || '</div>')),
    '{marks}', coalesce(array_join(array_agg(format(
        '<a class="zone %s" style="--share:%.3f;clip-path:polygon(evenodd,%s0 0)" title="%s: %,d %s" href="%s"></a>',
        if(records = 0, 'vacant', 'shade'), sqrt(1e0 * records / most), replace(replace(replace(rings, ' ', '% '), ',', '%,'), 'M', '0 0,'),
        label, records, if(records = 1, 'record', 'records'), link)
        ORDER BY (box[3] - box[1]) * (box[4] - box[2]) DESC) FILTER (WHERE zone IS NOT NULL), ''), '')) AS html
FROM shaped
GROUP BY region, file;
