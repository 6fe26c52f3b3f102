{# One value that the warehouse refuses would lose every row of the run. These macros leave none. #}

{# Copies of the rows that all have the same fields, in the same order. A column that no row has is left out. #}
{% macro _storable_rows(rows, kinds, first_row_only) %}
    {%- set used = dict(first_row_only) %}
    {%- for row in rows %}
        {%- do used.update(row) %}
    {%- endfor %}
    {%- set blank = dict(zip(used, [none] * used | length)) %}
    {%- set copies = [] %}
    {%- for row in rows %}
        {%- do copies.append(dict(blank, **row)) %}
    {%- endfor %}

    {%- do hindsight._fit_texts(copies) %}
    {%- for field in used if kinds[field] == 'integer' %}
        {%- for row in copies if row[field] is not none and not (row[field] is integer and row[field] | abs < 1e18) %}
            {%- do row.update({field: hindsight._storable_integer(row[field])}) %}
        {%- endfor %}
    {%- endfor %}
    {%- do copies[0].update(first_row_only) %}
    {{- return(copies) }}
{% endmacro %}


{% macro _fit_texts(rows) %}
    {%- set limit = 8000 %}
    {%- for row in rows if row | string | length > limit %}
        {%- do hindsight._cut_texts(row, limit) %}
    {%- endfor %}
{% endmacro %}


{# Ids stay whole, because queries join on them. So do selectors, lists of columns, and JSON that is read back. #}
{% macro _cut_texts(row, limit) %}
    {%- set whole = [
        'unique_id', 'tested_unique_id', 'blocked_by', 'rerun_selector', 'declared_columns', 'observed_columns', 'news'
    ] %}
    {%- for field in row | reject('in', whole) | list %}
        {%- if row[field] is string and row[field] | length > limit %}
            {%- do row.update({field: row[field][:limit] ~ ' [cut]'}) %}
        {%- endif %}
    {%- endfor %}
{% endmacro %}


{# The nearest whole number, or none if the value is no number or is too large for 64 bits. #}
{% macro _storable_integer(value) %}
    {%- set text = value | string %}
    {%- if not modules.re.match('-?[0-9]{1,30}(\\.[0-9]+)?([eE][-+]?[0-9]{1,3})?$', text) %}
        {{- return(none) }}
    {%- endif %}

    {%- set number = text | int if modules.re.match('-?[0-9]+$', text) else text | float %}
    {%- if number | abs > 9223372036854775807 %}
        {{- return(none) }}
    {%- endif %}
    {{- return(number if number is integer else number | round | int) }}
{% endmacro %}


{% macro _storable_json(value, catalog_entry) %}
    {%- set json = tojson(value) %}
    {{- return(hindsight._fit_escapes(json, catalog_entry) if '\\u' in json else json) }}
{% endmacro %}


{# Removes colour codes, and replaces the characters that the warehouse cannot hold. #}
{% macro _fit_escapes(json, catalog_entry) %}
    {# With escaped backslashes out of the way, each backslash that is left starts an escape. #}
    {%- set json = json | replace('\\\\', '\\u005c') %}
    {%- set json = modules.re.sub('\\\\u001b\\[[0-9;]*m', '', json) %}
    {%- if catalog_entry.lacks_unicode %}
        {%- set json = modules.re.sub('\\\\u0000|\\\\u(?!00[0-7])[0-9a-f]{4}', '?', json) %}
    {%- endif %}

    {%- set nul_or_lone_surrogate = '\\\\u0000|\\\\ud[89ab]..(?!\\\\ud[c-f])|(?<!\\\\ud[89ab]..)\\\\ud[c-f]..' %}
    {%- set json = modules.re.sub(nul_or_lone_surrogate, '\\\\ufffd', json) %}
    {{- return(json | replace('\\u005c', '\\\\')) }}
{% endmacro %}
