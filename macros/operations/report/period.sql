{#
    What the report's queries may read. They do not use the marts, whose all-time figures read the whole history.

    `rows`           The period's rows.
    `rows_before`    Those of as many days before it, for the comparison.
    `rows_with_past` The period's rows, and those of each node's last runs before it.
    `described_rows` The period's, and single earlier days from which the page shows a name, a message or a change.
    `runs`           The results on full data, as far back as each node's figures need. Before the period these are
                     evaluated runs only, and their names, owners, tags and checksums are null but for those days.
    `is_active`      A condition on the unique_id of any of these runs, or of a node whose latest result is a skip.
    `only_compared`  The nodes that ran in the period before, and have no row on the page unless broken.
    `has_inferred`   Whether any of the project's ephemeral models has ever failed to compile.
#}
{% macro _report_period(history, first_day, day_count) %}
    {% set start_time = first_day ~ ' 00:00:00' %}
    {% set start = hindsight._time_literal(start_time) %}
    {% set earlier_start = hindsight._time_literal(hindsight._hours_before(start_time, day_count * 24)) %}
    {# A node that runs daily has its last runs, and its usual duration, within this. #}
    {% set month_before = hindsight._time_literal(hindsight._hours_before(start_time, 30 * 24)) %}
    {% set outline_sql = hindsight._outline_sql(history, start, earlier_start, month_before) %}
    {% set nodes = hindsight._query(hindsight._large_query(outline_sql)) %}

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
        'day_number': dbt.datediff(start, 'cast(executed_at as date)', 'day'),
        'rows': hindsight._environment_rows(history, in_period),
        'rows_before': hindsight._environment_rows(history, 'executed_at >= ' ~ earlier_start ~ ' and ' ~ is_earlier),
        'rows_with_past': hindsight._environment_rows(history, is_needed),
        'described_rows': hindsight._environment_rows(history, is_described),
        'runs': hindsight._report_runs(history, start, is_described, is_needed),
        'is_active': '(not ' ~ hindsight._is_among(nodes | rejectattr('is_active')) ~ ')',
        'only_compared': nodes | selectattr('is_only_compared') | list,
        'has_inferred': nodes | selectattr('inferred_on') | list | length > 0,
    }) }}
{% endmacro %}


{% macro _report_runs(history, start, is_described, is_needed) %}
    {% set labels = [
        'name', 'model_name', 'source_name', 'owner', 'tags', 'tested_tags', 'checksum', 'relation_name',
        'muted_until', 'mute_reason',
    ] %}
    {% set narrow_columns %}
        unique_id, resource_type, invocation_id, executed_at, recorded_at, execution_seconds,
        tested_unique_id, materialization, severity, {{ hindsight._resolution_facts() | join(', ') }},
        {{ hindsight._workload() }} as workload,
        {{ hindsight._is_evaluated() }} as is_evaluated,
        {{ hindsight._is_broken() }} as is_broken
    {% endset %}
    (
        select
            {{ narrow_columns }}, {{ labels | join(', ') }},
            case when {{ hindsight._is_monitor() }} then generic_name end as monitor_name
        from {{ hindsight._environment_rows(history, is_described ~ ' and ' ~ is_needed) }}
        where not is_partial_data and is_inferred is null
            and (executed_at >= {{ start }} or {{ hindsight._is_evaluated() }})
        union all
        select {{ narrow_columns }}{% for label in labels %}, null as {{ label }}{% endfor %}, null as monitor_name
        from {{ hindsight._environment_rows(history, 'not ' ~ is_described ~ ' and ' ~ is_needed) }}
        where executed_at < {{ start }} and {{ hindsight._is_counted_run() }}
    ) as report_runs
{% endmacro %}


{# Ids can use an index. Keys are for when ids would make the statement too long. #}
{% macro _is_among(nodes) %}
    {% set unique_ids = nodes | map(attribute='unique_id') | list %}
    {% if not unique_ids %}
        {{ return('false') }}
    {% elif unique_ids | join | length <= 50000 %}
        {{ return('unique_id in (' ~ hindsight._text_literals(unique_ids) ~ ')') }}
    {% endif %}

    {% set length = hindsight._node_key_rule().length %}
    {% set keys = [] %}
    {% for unique_id in unique_ids %}
        {% do keys.append(local_md5(unique_id)[:length]) %}
    {% endfor %}
    {{ return(hindsight._node_key('unique_id') ~ " in ('" ~ keys | join("','") ~ "')") }}
{% endmacro %}
