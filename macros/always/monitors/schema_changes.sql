{# Fails when columns were added, removed or retyped since this test's last recorded run. #}
{% test schema_changes(model) %}
    {{ config(severity='warn') }}
    {{ hindsight._schema_changes_sql(model, kwargs) if execute }}
{% endtest %}


{% macro _schema_changes_sql(table, arguments) %}
    {% do hindsight._require_support() %}
    {% do hindsight._mention_namesakes() %}
    {% do hindsight._check_monitor_arguments('schema_changes', arguments, []) %}
    {% do hindsight._refuse_ephemeral(table, 'schema_changes') %}
    {% if not hindsight._monitors_read_data() %}
        {{ return(hindsight._column_change_rows([])) }}
    {% endif %}

    {% set columns = hindsight._present_columns(table) %}
    {% set recorded = hindsight._last_run('observed_columns', 'observed_columns is not null') %}
    {% set changes = hindsight._column_changes(fromjson(recorded.observed_columns), columns) if recorded else [] %}
    {% set ending = 'none changed' if recorded else 'still learning, from 0 of 1 run' %}
    {% set calm = hindsight._count_text(columns | length, 'column') ~ '; ' ~ ending %}
    {% do hindsight._keep_reading({
        'message': hindsight._list_text(changes | map(attribute='text') | list, 10) or calm,
        'is_unusual': changes | length > 0,
        'observed_columns': tojson(columns),
    }) %}
    {{ return(hindsight._column_change_rows(changes)) }}
{% endmacro %}


{# Each column's type, by name. #}
{% macro _present_columns(table) %}
    {# A `where` config turns the relation into a subquery. #}
    {% set relation = hindsight._tested_relation() if table is string else table %}
    {% if relation.identifier[-1] == '*' %}
        {% do hindsight._fail(
            'schema_changes cannot watch the wildcard table ' ~ relation ~ '.'
            ~ ' Put the test on a model that selects from it.'
        ) %}
    {% endif %}

    {% set columns = {} %}
    {% for column in hindsight._warehouse('list_columns')([relation]) %}
        {% do columns.update({column.name: hindsight._show_type(column.type)}) %}
    {% endfor %}
    {% if not columns %}
        {% do hindsight._fail('schema_changes found no table or view ' ~ relation ~ '. Build or load it first.') %}
    {% endif %}
    {{ return(columns) }}
{% endmacro %}


{% macro _tested_relation() %}
    {% set node = hindsight._graph_node(hindsight._tested_id(hindsight._monitor_node())) %}
    {% if node.resource_type == 'source' %}
        {{ return(source(node.source_name, node.name)) }}
    {% endif %}
    {{ return(ref(node.name, version=node.version) if node.version else ref(node.name)) }}
{% endmacro %}


{# Removals come first, since they break the most. #}
{% macro _column_changes(old, new) %}
    {% set changes = [] %}
    {% for name in old | sort if name not in new %}
        {% do changes.append({'row': [name, 'removed', old[name], none], 'text': name ~ ' was removed'}) %}
    {% endfor %}
    {% for name in old | sort if name in new and new[name] != old[name] %}
        {% set text = name ~ ' changed from ' ~ old[name] ~ ' to ' ~ new[name] %}
        {% do changes.append({'row': [name, 'retyped', old[name], new[name]], 'text': text}) %}
    {% endfor %}
    {% for name in new | sort if name not in old %}
        {% do changes.append({'row': [name, 'added', none, new[name]], 'text': name ~ ' was added'}) %}
    {% endfor %}
    {{ return(changes) }}
{% endmacro %}


{% macro _column_change_rows(changes) %}
    {% set text_type = hindsight._column_types().text %}
    {% set selects = [] %}
    {% for row in changes | map(attribute='row') | list or [[none, none, none, none]] %}
        {% set cells = [] %}
        {% for name, value in zip(['column_name', 'change', 'old_type', 'new_type'], row) %}
            {% set literal = 'null' if value is none else hindsight._text_literal(value) %}
            {% do cells.append('cast(' ~ literal ~ ' as ' ~ text_type ~ ') as ' ~ name) %}
        {% endfor %}
        {% do selects.append('select ' ~ cells | join(', ')) %}
    {% endfor %}
    {{ return(selects | join('\nunion all\n') if changes else hindsight._without_rows(selects[0])) }}
{% endmacro %}
