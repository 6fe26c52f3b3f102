{# Fails when columns were added, removed or retyped since this test's last recorded run. #}
{% test schema_changes(model) %}
    {{ config(severity='warn') }}
    {{ hindsight._schema_changes_sql(model, kwargs) if execute }}
{% endtest %}


{% macro _schema_changes_sql(table, arguments) %}
    {% do hindsight._require_support() %}
    {% do hindsight._mention_namesakes() %}
    {% do hindsight._check_monitor_arguments('schema_changes', arguments, []) %}
    {% set headings = ['column_name', 'change', 'old_type', 'new_type'] %}
    {% set columns = hindsight._table_columns(table, needed_by='schema_changes') %}
    {% if not hindsight._monitors_read_data() %}
        {{ return(hindsight._text_rows(headings, [])) }}
    {% endif %}

    {% set recorded = hindsight._last_run('observed_columns', 'observed_columns is not null') %}
    {% set reading = hindsight._schema_reading(fromjson(recorded.observed_columns) if recorded else none, columns) %}
    {% do hindsight._keep_reading(dict(reading, memory=columns)) %}
    {{ return(hindsight._text_rows(headings, reading.rows)) }}
{% endmacro %}


{# A reading with the failing `rows`. `old` is none on a first run. Removals come first, since they break the most. #}
{% macro _schema_reading(old, new) %}
    {% set calm = hindsight._count_text(new | length, 'column') %}
    {% if not old %}
        {{ return({'message': calm ~ '; still learning, from 0 of 1 run', 'rows': []}) }}
    {% endif %}

    {% set removed = old | sort | reject('in', new) | list %}
    {% set changes = [] %}
    {% for name in removed %}
        {% do changes.append({'row': [name, 'removed', old[name], none], 'text': name ~ ' was removed'}) %}
    {% endfor %}
    {% for name in old | sort if name in new and new[name] != old[name] %}
        {% set text = name ~ ' changed from ' ~ old[name] ~ ' to ' ~ new[name] %}
        {% do changes.append({'row': [name, 'retyped', old[name], new[name]], 'text': text}) %}
    {% endfor %}
    {% for name in new | sort if name not in old %}
        {% do changes.append({'row': [name, 'added', none, new[name]], 'text': name ~ ' was added'}) %}
    {% endfor %}
    {{ return({
        'message': hindsight._list_text(changes | map(attribute='text') | list, 10) or calm ~ '; none changed',
        'is_unusual': changes | length > 0,
        'rows': changes | map(attribute='row') | list,
        'removed_columns': removed,
    }) }}
{% endmacro %}


{# A query for these rows of texts. #}
{% macro _text_rows(headings, rows) %}
    {% set text_type = hindsight._column_types().text %}
    {% set selects = [] %}
    {% for row in rows or [[none] * headings | length] %}
        {% set cells = [] %}
        {% for name, value in zip(headings, row) %}
            {% set literal = 'null' if value is none else hindsight._text_literal(value) %}
            {% do cells.append('cast(' ~ literal ~ ' as ' ~ text_type ~ ') as ' ~ name) %}
        {% endfor %}
        {% do selects.append('select ' ~ cells | join(', ')) %}
    {% endfor %}
    {{ return(selects | join('\nunion all\n') if rows else hindsight._without_rows(selects[0])) }}
{% endmacro %}
