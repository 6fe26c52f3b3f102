{#
    What the report's queries may read. They do not use the marts, whose all-time figures read the whole history.

    `rows`           The period's rows.
    `rows_before`    Those of as many days before it, for the comparison.
    `described_rows` The period's, and single earlier days from which the page shows a name, a message or a change.
    `all_rows`       Every row. Outside `described_rows`, only the narrow columns have values.
    `runs`           Of those, the period's and as many earlier ones as each node's figures need.
    `is_active`      A condition on the unique_id of any of these runs, or of a node whose latest result is a skip.
    `only_compared`  The nodes that ran in the period before, and have no row on the page unless broken.
    `inferred_on`    The first day since which an ephemeral model may not have compiled, or none.
#}
{% macro _report_period(history, first_day, day_count) %}
    {% set start_time = first_day ~ ' 00:00:00' %}
    {% set start = hindsight._time_literal(start_time) %}
    {% set earlier_start = hindsight._time_literal(hindsight._hours_before(start_time, day_count * 24)) %}
    {# A node that runs daily has its last runs, and its usual duration, within this. #}
    {% set month_before = hindsight._time_literal(hindsight._hours_before(start_time, 30 * 24)) %}
    {% set outline_sql = hindsight._outline_sql(history, start, earlier_start, month_before) %}
    {% set nodes = hindsight._query(hindsight._warehouse('large_query')(outline_sql)) %}

    {% set days = [] %}
    {% for column in ['inferred_on', 'last_run_on', 'good_on', 'opened_on'] %}
        {% do days.extend(nodes | map(attribute=column) | select) %}
    {% endfor %}
    {% set in_period = 'executed_at >= ' ~ start %}
    {% set is_earlier = 'executed_at < ' ~ start %}
    {% set is_described = '(' ~ in_period ~ ' or ' ~ hindsight._executed_on(days) ~ ')' %}
    {% set is_older_node = hindsight._is_among(nodes | selectattr('needs_older_runs')) %}
    {% set is_needed = '(executed_at >= ' ~ month_before ~ ' or ' ~ is_older_node ~ ')' %}

    {{ return({
        'history': history,
        'start': start,
        'start_time': start_time,
        'day_number': hindsight._functions().datediff(start, 'cast(executed_at as date)', 'day'),
        'rows': hindsight._environment_rows(history, in_period),
        'rows_before': hindsight._environment_rows(history, 'executed_at >= ' ~ earlier_start ~ ' and ' ~ is_earlier),
        'described_rows': hindsight._environment_rows(history, is_described),
        'all_rows': hindsight._partly_described(history, is_described, 'true'),
        'runs': hindsight._partly_described(history, is_described, is_needed),
        'is_active': '(not ' ~ hindsight._is_among(nodes | rejectattr('is_active')) ~ ')',
        'only_compared': nodes | selectattr('is_only_compared') | list,
        'inferred_on': nodes | map(attribute='inferred_on') | select | map('string') | sort | first or none,
    }) }}
{% endmacro %}


{# A warehouse that bills by column then reads the wide ones of few days. #}
{% macro _partly_described(history, is_described, condition) %}
    {% set narrow_columns = hindsight._resolution_facts() + [
        'project_name', 'environment', 'invocation_id', 'job_id', 'result_count', 'is_partial_data', 'is_inferred',
        'executed_at', 'recorded_at', 'stored_at', 'unique_id', 'resource_type', 'tested_unique_id', 'severity',
        'execution_seconds', 'materialization', 'is_full_refresh', 'rows_affected',
    ] %}
    {% set narrow = {'columns': history.catalog_entry.columns | select('in', narrow_columns) | list} %}
    {% set others = 'not ' ~ is_described ~ ' and ' ~ condition %}
    (
        select * from {{ hindsight._environment_rows(history, is_described ~ ' and ' ~ condition) }}
        union all
        select * from {{ hindsight._environment_rows(dict(history, catalog_entry=narrow), others) }}
    ) as report_rows
{% endmacro %}


{# Ids can use an index. Keys are for when ids would make the statement too long. #}
{% macro _is_among(nodes) %}
    {% set unique_ids = nodes | map(attribute='unique_id') | list %}
    {% if unique_ids | join | length <= hindsight._statement_share(0.05) %}
        {{ return(hindsight._is_one_of(unique_ids)) }}
    {% endif %}

    {% set length = hindsight._node_key_rule().length %}
    {% set keys = [] %}
    {% for unique_id in unique_ids %}
        {% do keys.append(local_md5(unique_id)[:length]) %}
    {% endfor %}
    {{ return(hindsight._node_key('unique_id') ~ " in ('" ~ keys | join("','") ~ "')") }}
{% endmacro %}
