{# What a model's usual duration is, and when a run is slower than that. #}

{# A model's usual duration comes from this many earlier runs of the same workload. #}
{% macro _usual_duration_window() %}
    {{ return(20) }}
{% endmacro %}


{# Only an incremental model does different work in a full refresh. #}
{% macro _workload() -%}
    case when materialization = 'incremental' and is_full_refresh then 'full refresh' else materialization end
{%- endmacro %}


{# For a query over counted runs with a `workload`: that of the latest run among those that share `model_columns`. #}
{% macro _last_workload(model_columns) -%}
    last_value(workload) over (
        partition by {{ model_columns }} order by {{ hindsight._run_order() }}
        rows between unbounded preceding and unbounded following
    )
{%- endmacro %}


{#
    A query for each model's `typical_seconds`, and the number of `durations` that this is the median of: the middle
    one, or the mean of the middle two. `runs` has a `last_workload`, and a `recency` that is 1 for the latest run.
#}
{% macro _typical_durations(runs, model_columns) -%}
    select
        {{ model_columns }},
        avg(execution_seconds) as typical_seconds,
        max(durations) as durations

    from (
        select
            *,
            row_number() over (partition by {{ model_columns }} order by execution_seconds) as duration_rank,
            count(*) over (partition by {{ model_columns }}) as durations

        from (
            select
                {{ model_columns }},
                execution_seconds,
                row_number() over (partition by {{ model_columns }} order by recency) as comparable_recency

            from {{ runs }}
            where recency > 1 and not is_broken and workload = last_workload and execution_seconds is not null
        ) as comparable_runs
        where comparable_recency <= {{ hindsight._usual_duration_window() }}
    ) as ranked_durations
    where 2 * duration_rank between durations and durations + 2
    group by {{ model_columns }}
{%- endmacro %}


{# `models` is the alias of rows with `failing_since` and `last_seconds`, and `typical` that of the query above. #}
{% macro _is_slower_than_usual(models, typical) -%}
    coalesce(
        {{ models }}.failing_since is null
        and {{ typical }}.durations >= 3
        and {{ models }}.last_seconds >= 1.5 * {{ typical }}.typical_seconds
        and {{ models }}.last_seconds >= {{ typical }}.typical_seconds + 5,
        false
    )
{%- endmacro %}
