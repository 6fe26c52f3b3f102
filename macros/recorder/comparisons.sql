{# What triage learned from earlier runs. That needs queries, so it is added once the results are safely stored. #}
{% macro _record_comparisons(history, invocation, causes) %}
    {% set columns = [
        'changed_upstream', 'passed_at', 'passed_git_sha', 'production_status', 'production_note', 'rerun_selector',
    ] %}
    {% set compared = causes | selectattr('is_compared') | list %}
    {% if not compared or 'production_note' not in history.catalog_entry.columns %}
        {{ return(none) }}
    {% elif not hindsight._may('update', history.table) %}
        {{ return(hindsight._say(
            'failure_causes lacks what changed and how production did, because this role may not update '
            ~ history.table ~ '. Grant that right.'
        )) }}
    {% endif %}

    {% set statements = [] %}
    {% for batch in compared | batch(100) %}
        {% do statements.append(hindsight._comparison_update(history, invocation, batch, columns) | trim) %}
    {% endfor %}
    {% do hindsight._commit(statements) %}
{% endmacro %}


{% macro _comparison_update(history, invocation, causes, columns) %}
    {% set kinds = hindsight._history_columns() %}
    {% set types = hindsight._column_types() %}
    {% set assignments = [] %}
    {% for column in columns if causes | selectattr(column) | list %}
        {% set cases = [] %}
        {% for value, sharing in causes | selectattr(column) | groupby(column) %}
            {% set text = fromjson(hindsight._storable_json([value], history.catalog_entry))[0] %}
            {% set literal = 'cast(' ~ hindsight._text_literal(text) ~ ' as ' ~ types[kinds[column]] ~ ')' %}
            {% set has_value = hindsight._is_one_of(sharing | map(attribute='unique_id')) %}
            {% do cases.append('when ' ~ has_value ~ ' then ' ~ literal) %}
        {% endfor %}
        {% do assignments.append(column ~ ' = case ' ~ cases | join(' ') ~ ' end') %}
    {% endfor %}
    update {{ history.table }}
    set {{ assignments | join(',\n') }}
    where invocation_id = {{ hindsight._text_literal(invocation.invocation_id) }}
        and {{ hindsight._executed_between(hindsight._hours_before(invocation.started_at, 24), invocation) }}
        and {{ hindsight._is_one_of(causes | map(attribute='unique_id')) }}
{% endmacro %}
