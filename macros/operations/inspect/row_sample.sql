{# The first rows of `query` and the count of all, in one statement. `total` is SQL for one more fact. #}
{% macro _counted_sample(ctes, query, limit, total=none) %}
    {% set sql %}
        select failing_rows.*, count(*) over () as hindsight_count{{ ', ' ~ total ~ ' as hindsight_total' if total }}
        from (
{{ query }}
        ) as failing_rows
        limit {{ limit }}
    {% endset %}
    {{ return(hindsight._sample(ctes ~ sql)) }}
{% endmacro %}


{#
    Runs a query whose last columns, from hindsight_count on, hold facts about all of its rows. Returns those `facts`
    by their names without the prefix, the `count`, the other columns as `lines` of text, and the `bytes` processed.
#}
{% macro _sample(sql) %}
    {% set answer = adapter.execute('/* hindsight */ ' ~ sql | trim, auto_begin=false, fetch=true) %}
    {% set table = answer[1] %}
    {% set sample = {'count': 0, 'lines': [], 'bytes': answer[0].bytes_processed or 0} %}
    {% if not table.rows | length %}
        {{ return(sample) }}
    {% endif %}

    {% set names = table.column_names | list %}
    {% set width = (names | map('lower') | list).index('hindsight_count') %}
    {% set fact_names = names[width:] | map('lower') | map('replace', 'hindsight_', '') | list %}
    {% set facts = dict(zip(fact_names, (table.rows[0] | list)[width:])) %}

    {% set lines = [names[:width]] %}
    {% for row in table.rows %}
        {% set cells = [] %}
        {% for value in (row | list)[:width] %}
            {% do cells.append(hindsight._cell_text(value)) %}
        {% endfor %}
        {% do lines.append(cells) %}
    {% endfor %}
    {{ return(dict(sample, count=facts['count'] | int, facts=facts, lines=lines)) }}
{% endmacro %}


{# Empty text and outer spaces would not show without quotes, and are often the fault. #}
{% macro _cell_text(value) %}
    {% if value is none %}
        {{ return('null') }}
    {% endif %}
    {% set needs_quotes = value is string and (value == '' or value != value | trim) %}
    {{ return(hindsight._one_line("'" ~ value ~ "'" if needs_quotes else value, 60)) }}
{% endmacro %}


{% macro _print_sample(verdict, sample) %}
    {% do print(verdict ~ ('\n\n' ~ hindsight._aligned(sample.lines) if sample.lines else '')) %}
    {% set rest = sample.count - sample.lines[1:] | length %}
    {% if rest > 0 %}
        {% do print('  ... and ' ~ hindsight._number_text(rest) ~ ' more; raise limit to see them.') %}
    {% endif %}
    {% if sample.bytes %}
        {% do print('\nThe query processed ' ~ hindsight._count_text(sample.bytes, 'byte') ~ '.') %}
    {% endif %}
{% endmacro %}
