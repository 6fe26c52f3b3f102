{# For an environment that keeps only its latest invocation. Returns none, or the failure. #}
{% macro _delete_earlier_runs(history, invocation, rows) %}
    {# By time, so that overlapping runs cannot delete each other. #}
    {% set is_earlier = hindsight._in_environment(invocation.environment)
        ~ ' and recorded_at < ' ~ hindsight._time_literal(invocation.recorded_at) %}
    {% set may_delete = 'delete' not in history.catalog_entry.denied %}
    {% set opened = dict(history, environment=invocation.environment) %}
    {% set statements = hindsight._keep_for_alerts(opened, rows, is_earlier) if may_delete else [] %}
    {% if statements is none %}
        {{ return({'reason': "this role cannot copy them to the alerts' memory."}) }}
    {% endif %}

    {% set samples = hindsight._samples_table() %}
    {% set tables = [
        (history.table, history.catalog_entry, is_earlier ~ hindsight._unless_monitor_needs_it(history, rows)),
        (samples, hindsight._prepare_table(samples), is_earlier),
    ] %}
    {% set denied = [] %}
    {% for table, catalog_entry, condition in tables if catalog_entry.columns %}
        {% if 'delete' in catalog_entry.denied %}
            {% do denied.append(table) %}
        {% else %}
            {% do statements.append(hindsight._warehouse('delete_rows')(table, condition)) %}
        {% endif %}
    {% endfor %}

    {% set failure = hindsight._try_commit(statements) if statements else none %}
    {{ return({'reason': 'this role may not delete from ' ~ denied | join(' or ') ~ '.'} if denied else failure) }}
{% endmacro %}


{# A monitor compares with its last result, so that stays until the monitor has run again. #}
{% macro _unless_monitor_needs_it(history, rows) %}
    {% if 'is_monitor' not in history.catalog_entry.columns %}
        {{ return('') }}
    {% endif %}
    {% set renewed = rows | selectattr('is_monitor') | selectattr('status', 'in', hindsight._verdict_statuses()) %}
    {% set unique_ids = renewed | map(attribute='unique_id') | list %}
    {{ return(' and (not coalesce(is_monitor, false) or ' ~ hindsight._is_one_of(unique_ids) ~ ')') }}
{% endmacro %}
