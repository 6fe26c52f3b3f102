{#
    What alerts watch: nodes, exposures, jobs, deadlines, and models' sizes and durations. Each has a `state`: a dict
    like a result's row, with a `concern`, which is broken, blocked, late, was_late, unusual, warning, silent or none.
    A `moment` says what is known by then:

    `known`   The condition for the history's rows that count.
    `unseen`  The same, narrowed to the days that must be read.
    `start`   About when the news begins.
    `time`    The time itself.
    `memory`  A channel's, if its copies of results count too.
    `is_of_run`  True where the news is one run's. A deadline passes by itself, so it is none of that.
#}

{# The states that have a concern, and those that the channel knew of `before`, as _compare_states has it. #}
{% macro _alert_states(history, moment, before, request) %}
    {% set rows = hindsight._alert_rows(history, moment) %}
    {% set blocked_by = before.values() | selectattr('blocked_by') | map(attribute='blocked_by') | join(',') %}
    {% set watched_ids = (before | list + blocked_by.split(',')) | select | unique(case_sensitive=true) | list %}
    {% set states = hindsight._node_alert_states(history, moment, rows, watched_ids)
        + hindsight._job_alert_states(rows)
        + hindsight._measure_states(history, moment, before) %}
    {% for state in states %}
        {% do state.update(concern=hindsight._concern(state)) %}
    {% endfor %}

    {% set skips = hindsight._blocked_nodes(rows, states, before) %}
    {% set removed = hindsight._removed_states(history, rows, states + skips) %}
    {{ return(hindsight._with_victims(
        states | rejectattr('unique_id', 'in', removed) | list,
        skips | rejectattr('unique_id', 'in', removed) | list,
        before,
        dict(request, time=moment.time)
    ) + ([] if moment.is_of_run else hindsight._deadline_states(history, moment))) }}
{% endmacro %}


{% macro _concern(state) %}
    {% if state.status == 'warn' %}
        {{ return('unusual' if state.is_monitor else 'warning') }}
    {% endif %}
    {{ return('broken' if state.status in hindsight._broken_statuses() else none) }}
{% endmacro %}


{% macro _is_event(state) %}
    {{ return(state.unique_id[:6] == 'event.') }}
{% endmacro %}


{% macro _node_id(state) %}
    {{ return(modules.re.sub('^(event\\.[^.]*|deadline)\\.', '', state.unique_id)) }}
{% endmacro %}


{% macro _alert_columns() %}
    {% set others = ['started_at', 'is_partial_data', 'result_count', 'imported_from'] %}
    {{ return(hindsight._kinds_of(hindsight._remembered_columns() + others)) }}
{% endmacro %}


{# A from-clause item for the results that are known at the moment: those of the history, and the memory's copies. #}
{% macro _alert_rows(history, moment) %}
    {% set kinds = hindsight._alert_columns() %}
    {% set of_copies = {'is_partial_data': 'false', 'result_count': "case when resource_type = 'run' then 1 end"} %}
    (
        select {{ hindsight._select_list(kinds, kinds, {'unique_id': hindsight._node_or_event_id()}) }}
        from {{ hindsight._environment_rows(history, moment.unseen) }}
        {%- if moment.memory.copies %}
        union all
        select {{ hindsight._select_list(kinds, hindsight._remembered_columns(), of_copies) }}
        from ({{ moment.memory.copies }}) as copies
        where resource_type not in ('rows', 'duration', 'job', 'exposure', 'deadline')
        {%- endif %}
    ) as results
{% endmacro %}


{# Each with the `resolution` of its last failure. #}
{% macro _node_alert_states(history, moment, rows, watched_ids) %}
    {% set passes = hindsight._environment_rows(history, moment.unseen) %}
    {% set with_ephemerals %}
        (select * from {{ rows }} union all {{ hindsight._ephemeral_passes(passes, hindsight._alert_columns()) }})
            as results
    {% endset %}
    {% set condition %}
        {{ hindsight._is_evaluated() }} and not {{ hindsight._is_failed_run() }}
        and (
            imported_from is null or status in ('pass', 'success')
            or recorded_at >= {{ hindsight._oldest_imported_news() }}
        )
        and (
            {{ hindsight._may_be_one_of(watched_ids) }}
            or unique_id in (select unique_id from {{ rows }} where status not in ('pass', 'success', 'skipped'))
        )
    {% endset %}

    {% set last_failure = {} %}
    {% for column in hindsight._resolution_facts() %}
        {% set value = 'case when failures_since = 1 and ' ~ hindsight._is_broken() ~ ' then ' ~ column ~ ' end' %}
        {% do last_failure.update({'previous_' ~ column: 'max(' ~ value ~ ')'}) %}
    {% endfor %}
    {% set latest = hindsight._remembered_columns() | reject('in', ['project_name', 'environment', 'unique_id']) %}
    {% set sql %}
        select *, {{ hindsight._resolution() }} as resolution
        from ({{ hindsight._node_states(with_ephemerals, condition, latest | list, last_failure) }}) as states
        where status not in ('pass', 'success') or {{ hindsight._may_be_one_of(watched_ids) }}
    {% endset %}
    {{ return(hindsight._query(hindsight._warehouse('large_query')(sql))) }}
{% endmacro %}


{# What another tool recorded before this raises no alert. #}
{% macro _oldest_imported_news() %}
    {{ return(hindsight._time_literal(hindsight._hours_before(hindsight._clock(), 7 * 24))) }}
{% endmacro %}


{# A job is broken while its latest run has failed outside its nodes. #}
{% macro _job_alert_states(rows) %}
    {% set sql %}
        select * from ({{ hindsight._job_runs(rows) }}) as runs
        where job_recency = 1 and imported_from is null
        order by {{ hindsight._stored_time() }} desc
    {% endset %}
    {% set runs = hindsight._query(sql) %}
    {% set states = [] %}
    {% for run in runs %}
        {% set mended_by = runs[0] if run.status == 'error' and run.resource_type == 'run' else run %}
        {% do states.append(run if run.is_open else {
            'unique_id': hindsight._failed_run_id(run.job_id or ''),
            'resource_type': 'run',
            'name': hindsight._job_name(run.job_id),
            'status': 'success',
            'run_id': mended_by.run_id,
            'run_url': mended_by.run_url,
            'recorded_at': mended_by.recorded_at,
        }) %}
    {% endfor %}
    {{ return(states) }}
{% endmacro %}


{# The ids of those states whose nodes have left the project, which are no news. #}
{% macro _removed_states(history, rows, states) %}
    {% set nodes = [] %}
    {% for state in states | selectattr('concern') if state.resource_type != 'run' %}
        {% set is_measure = state.resource_type in ['rows', 'duration'] %}
        {% do nodes.append({'unique_id': state.tested_unique_id} if is_measure else state) %}
    {% endfor %}

    {% set removed = [] %}
    {% for unique_id in hindsight._removed_ids(history, rows, nodes) if unique_id[:6] != 'event.' %}
        {% do removed.extend([unique_id, 'rows.' ~ unique_id, 'duration.' ~ unique_id]) %}
    {% endfor %}
    {{ return(removed) }}
{% endmacro %}
