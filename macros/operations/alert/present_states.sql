{# A channel's first call reads all history. Later ones read from some days before the memory was last written. #}
{% macro _unseen_condition(memory) %}
    {% if not memory.version %}
        {{ return('true') }}
    {% endif %}
    {{ return('executed_at >= ' ~ hindsight._time_literal(hindsight._unseen_start(memory, 2))) }}
{% endmacro %}


{% macro _unseen_start(memory, spare_days) %}
    {{ return(hindsight._hours_before(memory.called_at, (hindsight._longest_run_days() + spare_days) * 24)) }}
{% endmacro %}


{#
    A query for all that may be a node's latest result: in the history, or as a copy in the memory. The history is cut
    in the results' true order, so that no failure outlasts the pass that followed it.
#}
{% macro _candidate_results(history, memory) %}
    select * from ({{ hindsight._alert_results(history, hindsight._unseen_condition(memory)) }}) as unseen
    {% if memory.version %}
    {% set start = hindsight._time_literal(hindsight._unseen_start(memory, 0)) %}
    {% set well_inside = hindsight._time_literal(hindsight._unseen_start(memory, -2)) %}
    where executed_at >= {{ well_inside }} or {{ hindsight._true_order() }} >= {{ hindsight._milliseconds(start) }}
    {% endif %}
    {% if memory.exists %}
    union all
    select {{ hindsight._remembered_columns() | join(', ') }} from ({{ memory.copies }}) as copies
    {% endif %}
{% endmacro %}


{# The latest result of each node that is in trouble, or that the memory holds, with what the memory says of it. #}
{% macro _present_states(history, memory) %}
    {% set candidates = hindsight._candidate_results(history, memory) %}
    {% set facts = hindsight._told_columns() %}
    {% set before = {} %}
    {% for name in hindsight._resolution_facts() %}
        {% do before.update({name: 'told_' ~ name}) %}
    {% endfor %}
    {% set sql %}
        with
        remembered as (select unique_id as remembered_id, {{ facts | join(', ') }} from ({{ memory.rows }}) as memory),
        troubled as (
            select unique_id from ({{ candidates }}) as results where {{ hindsight._trouble() }} is not null
            union all
            select remembered_id from remembered
        ),
        ranked as (
            select
                *,
                {{ hindsight._trouble() }} as trouble,
                row_number() over (
                    partition by unique_id order by {{ hindsight._true_order() }} desc, recorded_at desc
                ) as recency
            from (
                select * from ({{ candidates }}) as results
                where unique_id in (select unique_id from troubled) and resource_type != 'job'
                union all
                {{ hindsight._size_results(history, 'true', history.latest.recorded_at) }}
            ) as results
        )
        select *, {{ hindsight._resolution(before) }} as resolution
        from ranked
        left join remembered on ranked.unique_id = remembered.remembered_id
        where recency = 1 and (trouble is not null or remembered_id is not null)
        order by coalesce(trouble, 'z'), coalesce(blocked_count, 0) desc, unique_id
    {% endset %}
    {{ return(hindsight._query(hindsight._large_query(sql))) }}
{% endmacro %}


{# Those of the rows' nodes that have left the project. One that only a rare job enables stays until that job runs. #}
{% macro _gone_ids(history, memory, rows) %}
    {% set nodes = rows | rejectattr('resource_type', 'equalto', 'run') | list %}
    {% set sized_ids = nodes | selectattr('resource_type', 'equalto', 'rows') | map(attribute='tested_unique_id') %}
    {% set unique_ids = nodes | map(attribute='unique_id') | list + sized_ids | list %}
    {% if not nodes %}
        {{ return([]) }}
    {% endif %}

    {% set shared = [
        'project_name', 'environment', 'invocation_id', 'job_id', 'vars_key', 'executed_at', 'recorded_at',
        'unique_id', 'resource_type', 'tested_unique_id', 'is_switchable',
    ] | join(', ') %}
    {% set types = hindsight._column_types() %}
    {% set unseen = hindsight._environment_rows(history, hindsight._unseen_condition(memory)) %}
    {% set results %}
        (
            select {{ shared }}, {{ hindsight._true_order('started_at') }} as started_at, is_partial_data, result_count
            from {{ unseen }}
            {%- if memory.exists %}
            union all
            select {{ shared }}, 0, false, cast(null as {{ types.integer }})
            from ({{ memory.copies }}) as copies
            {%- endif %}
        ) as results
    {% endset %}
    {% set sql %}
        select unique_id, job_invocation_id
        from ({{ hindsight._node_states(results, hindsight._deciding_graphs(history, results)) }}) as states
        where not is_active and unique_id not like 'run.%' and unique_id not like 'rows.%'
            and unique_id not like 'event.%'
            and {{ hindsight._may_be_one_of(unique_ids) }}
    {% endset %}

    {% set switchable_ids = nodes | selectattr('is_switchable') | map(attribute='unique_id') | list %}
    {% set gone = [] %}
    {% for state in hindsight._query(sql) if state.job_invocation_id or state.unique_id not in switchable_ids %}
        {% do gone.extend([state.unique_id, 'rows.' ~ state.unique_id]) %}
    {% endfor %}
    {{ return(gone) }}
{% endmacro %}


{# Graphs are large, so only the days of each job's latest run are read. #}
{% macro _deciding_graphs(history, rows) %}
    {% set sql = 'select executed_at from (' ~ hindsight._latest_run_of_each_job(rows) ~ ') as jobs' %}
    {% set days = hindsight._query(sql) | map(attribute='executed_at') | list %}
    {{ return(hindsight._environment_rows(history, hindsight._executed_on(days))) }}
{% endmacro %}
