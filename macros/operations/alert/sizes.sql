{# The state of each table's latest size. There is none without a typical size, or while an empty table is usual. #}
{% macro _size_states(history, moment, watched_ids) %}
    {% set runs = hindsight._environment_rows(
        history, moment.known ~ ' and ' ~ hindsight._sized_runs(history, moment.start)
    ) %}
    {% set watched_models = modules.re.findall('(?m)^rows\\.(.+)', watched_ids | join('\n')) %}
    {% set sql %}
        select
            unique_id, name, model_name, owner, tags, muted_until, mute_reason, run_id, run_url, recorded_at,
            last_rows, typical_rows, has_unusual_rows
        from {{ runs }}
        inner join (
            select unique_id as sized_id, invocation_id as sized_in, last_rows, typical_rows, has_unusual_rows
            from ({{ hindsight._table_sizes(runs) }}) as all_sizes
        ) as sizes on unique_id = sizes.sized_id and invocation_id = sizes.sized_in
        where typical_rows is not null
            and (has_unusual_rows or (last_rows > 0 and {{ hindsight._may_be_one_of(watched_models) }}))
            and (imported_from is null or recorded_at >= {{ hindsight._oldest_imported_news() }})
    {% endset %}

    {% set states = [] %}
    {% for size in hindsight._query(hindsight._warehouse('large_query')(sql)) %}
        {% set rows = hindsight._count_text(size.last_rows, 'row') %}
        {% do states.append(dict(
            size,
            unique_id='rows.' ~ size.unique_id,
            resource_type='rows',
            tested_unique_id=size.unique_id,
            status='warn' if size.has_unusual_rows else 'success',
            message=rows ~ '; usual is about ' ~ hindsight._number_text(size.typical_rows),
            is_monitor=true,
            observed_value=size.last_rows,
            expected_low=size.typical_rows,
            expected_high=size.typical_rows
        )) %}
    {% endfor %}
    {{ return(states) }}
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
        having count(distinct {{ hindsight._warehouse('epoch_days')('executed_at') }}) <= {{ rule.run_days + 1 }}
    {% endset %}
    {% set seldom_ids = hindsight._query(sql) | map(attribute='unique_id') | list %}
    {% if not seldom_ids %}
        {{ return(is_recent) }}
    {% endif %}

    {% set is_older = is_model ~ hindsight._time_literal(hindsight._hours_before(time, 460 * 24)) %}
    {{ return(is_older ~ ' and (' ~ is_recent ~ ' or ' ~ hindsight._may_be_one_of(seldom_ids) ~ ')') }}
{% endmacro %}
