{#
    The rows travel as JSON arrays inside text literals, which the warehouse unpacks. That is far cheaper than writing
    each value as SQL, and leaves one place to escape. The `facts` that all rows share are written once, as literals.
    `destination` has the `table`, its `catalog_entry`, the `kinds` of its columns, and SQL for the `computed` ones.
#}
{% macro _insert_statements(destination, facts, rows, first_row_only={}) %}
    {%- set storable_rows = hindsight._storable_rows(rows, destination.kinds, first_row_only) %}
    {%- set arrays = [] %}
    {%- for row in storable_rows %}
        {%- do arrays.append(row.values() | list) %}
    {%- endfor %}

    {%- set facts = fromjson(hindsight._storable_json(facts, destination.catalog_entry)) %}
    {%- do hindsight._fit_texts([facts]) %}
    {%- set insert = hindsight._insert_select(destination, facts, storable_rows[0] | list) %}
    {%- set max_bytes = hindsight._statement_share(0.95) - hindsight._max_bytes(insert.select) %}
    {%- set literals = hindsight._json_literals(arrays, max_bytes, destination.catalog_entry) %}
    {{- return(hindsight._warehouse('insert_in_parts')(destination.table, insert.columns, insert.select, literals)) }}
{% endmacro %}


{# The `columns` that the table has, and the `select` for them, up to its from-clause item. Empty text becomes null. #}
{% macro _insert_select(destination, facts, fields) %}
    {%- set types = hindsight._column_types() %}
    {%- set array_value = hindsight._warehouse('json_rows')("''").value %}
    {%- set values = dict(destination.computed) %}
    {%- for name in fields %}
        {%- do values.update({name: 'nullif(' ~ array_value | replace('#', loop.index0 | string) ~ ", '')"}) %}
    {%- endfor %}
    {%- for name, fact in facts.items() if fact != '' %}
        {%- do values.update({name: hindsight._text_literal(fact) if fact is string else fact | lower}) %}
    {%- endfor %}

    {%- set names = destination.catalog_entry.columns | select('in', values) | list %}
    {%- set casts = [] %}
    {%- for name in names %}
        {%- do casts.append('cast(' ~ values[name] ~ ' as ' ~ types[destination.kinds[name]] ~ ')') %}
    {%- endfor %}
    {{- return({'columns': names, 'select': 'select\n' ~ casts | join(',\n') ~ '\nfrom '}) }}
{% endmacro %}


{# The arrays as one literal, or as several if one would be too long. #}
{% macro _json_literals(arrays, max_bytes, catalog_entry) %}
    {%- set literal = hindsight._text_literal(hindsight._storable_json(arrays, catalog_entry)) %}
    {%- set size = hindsight._max_bytes(literal) %}
    {%- if size <= max_bytes or arrays | length == 1 %}
        {{- return([literal]) }}
    {%- endif %}
    {{- return(hindsight._split_json_literals(arrays, size, max_bytes, catalog_entry)) }}
{% endmacro %}


{% macro _split_json_literals(arrays, size, max_bytes, catalog_entry) %}
    {# A tenth to spare, because rows differ in length. #}
    {%- set part_count = size * 11 // (max_bytes * 10) + 1 %}
    {%- set literals = [] %}
    {%- for part in arrays | slice(part_count) if part %}
        {%- do literals.extend(hindsight._json_literals(part, max_bytes, catalog_entry)) %}
    {%- endfor %}
    {{- return(literals) }}
{% endmacro %}
