{# What triage learned from earlier runs, added once the results are safely stored. Returns none, or the failure. #}
{% macro _record_comparisons(history, invocation, causes) %}
    {% set columns = ['changed_upstream', 'passed_at', 'passed_git_sha', 'production_status', 'production_note'] %}
    {% set compared = causes | selectattr('is_compared') | list %}
    {% if not compared or 'production_note' not in history.catalog_entry.columns %}
        {{ return(none) }}
    {% elif 'update' in history.catalog_entry.denied %}
        {{ return({'reason': 'this role may not update ' ~ history.table ~ '. The operation doctor says why.'}) }}
    {% endif %}

    {% set statements = [] %}
    {% for batch in compared | batch(100) %}
        {% do statements.append(hindsight._comparison_update(history, invocation, batch, columns)) %}
    {% endfor %}
    {{ return(hindsight._try_commit(statements)) }}
{% endmacro %}


{% macro _comparison_update(history, invocation, causes, columns) %}
    {% set changes = {'rerun_selector': causes | selectattr('has_wider_rerun') | list} %}
    {% for column in columns %}
        {% do changes.update({column: causes | selectattr(column) | list}) %}
    {% endfor %}

    {% set values = {} %}
    {% for column, changed in changes.items() if changed %}
        {% do values.update({column: hindsight._value_by_node(column, changed, history.catalog_entry)}) %}
    {% endfor %}
    {% set is_cause = hindsight._is_one_of(causes | map(attribute='unique_id')) %}
    {% set is_of_run = hindsight._is_of_invocation(invocation) %}
    {{ return(hindsight._warehouse('update_rows')(history.table, values, is_of_run ~ ' and ' ~ is_cause)) }}
{% endmacro %}


{# SQL for the column's value in each of `causes`. Other rows keep theirs. #}
{% macro _value_by_node(column, causes, catalog_entry) %}
    {% set type = hindsight._column_types()[hindsight._history_columns()[column]] %}
    {% set values = fromjson(hindsight._storable_json(causes | map(attribute=column) | list, catalog_entry)) %}
    {% set ids_by_value = {} %}
    {% for cause, value in zip(causes, values) %}
        {% do ids_by_value.update({value: ids_by_value.get(value, []) + [cause['unique_id']]}) %}
    {% endfor %}

    {% set cases = [] %}
    {% for value, unique_ids in ids_by_value.items() %}
        {% set literal = 'cast(' ~ hindsight._text_literals([value]) ~ ' as ' ~ type ~ ')' %}
        {% do cases.append('when ' ~ hindsight._is_one_of(unique_ids) ~ ' then ' ~ literal) %}
    {% endfor %}
    {{ return('case ' ~ cases | join(' ') ~ ' else ' ~ column ~ ' end') }}
{% endmacro %}
