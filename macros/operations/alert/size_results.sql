{#
    A query for each table's latest size as a result of its own, which warns if the size is unusual. Its expected_low
    and expected_high are both the typical size. Without one, or while empty is usual, there is no result.
    `known` is the condition for the runs that count, as of `time`.
#}
{% macro _size_results(history, known, time) %}
    {% set runs = hindsight._environment_rows(history, known ~ ' and ' ~ hindsight._sized_runs(history, time)) %}
    {% set values = {
        'unique_id': "'rows.' || unique_id",
        'resource_type': "'rows'",
        'tested_unique_id': 'unique_id',
        'status': "case when has_unusual_rows then 'warn' else 'success' end",
        'is_monitor': 'true',
        'observed_value': 'last_rows',
        'expected_low': 'typical_rows',
        'expected_high': 'typical_rows',
    } %}
    {% for name in ['name', 'model_name', 'executed_at', 'owner', 'tags', 'muted_until', 'mute_reason'] %}
        {% do values.update({name: name}) %}
    {% endfor %}

    select {{ hindsight._implied_result(values) }}
    from {{ runs }}
    inner join (
        select
            unique_id as sized_id, invocation_id as sized_in, executed_at as sized_at,
            last_rows, typical_rows, has_unusual_rows
        from ({{ hindsight._table_sizes(runs) }}) as all_sizes
    ) as sizes on unique_id = sizes.sized_id and invocation_id = sizes.sized_in and executed_at = sizes.sized_at
    where typical_rows is not null and (has_unusual_rows or last_rows > 0) and not ({{ hindsight._is_old_import() }})
{% endmacro %}


{# The condition for the runs that a size is learned from: 16 days, and more for a table that is seldom built. #}
{% macro _sized_runs(history, time) %}
    {% set rule = hindsight._usual_value_rule() %}
    {% set is_model = hindsight._is_model() ~ ' and executed_at >= ' %}
    {% set is_recent = is_model ~ hindsight._time_literal(hindsight._hours_before(time, (rule.days + 2) * 24)) %}
    {% set sql %}
        select unique_id from {{ hindsight._environment_rows(history, is_recent) }}
        where {{ hindsight._reports_size() }} and status = 'success'
        group by unique_id
        having count(distinct {{ hindsight._epoch_days('executed_at') }}) <= {{ rule.run_days + 1 }}
    {% endset %}
    {% set seldom_ids = hindsight._query(sql) | map(attribute='unique_id') | list %}
    {% if not seldom_ids %}
        {{ return(is_recent) }}
    {% endif %}

    {% set is_older = is_model ~ hindsight._time_literal(hindsight._hours_before(time, 460 * 24)) %}
    {{ return(is_older ~ ' and (' ~ is_recent ~ ' or ' ~ hindsight._may_be_one_of(seldom_ids) ~ ')') }}
{% endmacro %}
