{% macro prune(keep_days=none, dry_run=false, environment=undefined) %}
    {% if not execute %}
        {{ return('') }}
    {% endif %}

    {% do hindsight._check_arguments('prune', kwargs) %}
    {% set environment = hindsight._read_limiting('environment', environment, 'text') %}
    {% set days_rule = {'kind': 'integer', 'min': 1, 'max': 36500, 'required': true} %}
    {% set keep_days = hindsight._read_value('keep_days', keep_days, days_rule) %}
    {% set dry_run = hindsight._read_flag('dry_run', dry_run) %}
    {% do hindsight._require_support() %}

    {# The guard makes backups even where the models are disabled, or there can be no history. #}
    {% set has_history = hindsight._staging_node() and hindsight._can_read_history() %}
    {% set history = hindsight._open_history(environment) if has_history else {} %}
    {% set environment = history.environment or environment or hindsight._environment() %}
    {% set cutoff = hindsight._hours_before(hindsight._clock(), keep_days * 24) %}

    {% set results = hindsight._prune_results(history, cutoff, dry_run) if history.latest else {'deleted': 0} %}
    {% set samples = hindsight._prune_samples(environment, cutoff, dry_run) %}
    {% set backups = hindsight._prune_backups(environment, cutoff, dry_run) %}

    {% do hindsight._answer(
        ('would delete ' if dry_run else 'deleted ') ~ hindsight._count_text(results.deleted, 'result')
        ~ ', ' ~ hindsight._count_text(samples, 'failure sample') ~ ' and ' ~ hindsight._count_text(backups, 'backup')
        ~ ' of ' ~ project_name ~ ' in ' ~ environment ~ ' from before ' ~ hindsight._minute_text(cutoff) ~ '.'
    ) %}
    {% if results.spared %}
        {% do print(
            'It keeps ' ~ hindsight._count_text(results.spared, 'older result') ~ ' that the marts still need,'
            ~ ' for a 30-day rate, an incident, a flaky test, or what is usual.'
        ) %}
    {% endif %}
{% endmacro %}


{# Returns how many results were `deleted`, and how many from before the cutoff were `spared`. #}
{% macro _prune_results(history, cutoff, dry_run) %}
    {% set table = history.table %}
    {% set in_environment = hindsight._in_environment(history.environment) %}
    {% set rows = hindsight._environment_rows(history) %}
    {% set unneeded = hindsight._unneeded_results(rows, cutoff) %}
    {% set sql %}
        select
            count(*) as deleted,
            max(executed_at) as newest,
            (select count(*) from {{ rows }} where recorded_at < {{ hindsight._time_literal(cutoff) }}) as older
        from ({{ unneeded }}) as unneeded
    {% endset %}
    {% set counts = hindsight._query(hindsight._warehouse('large_query')(sql))[0] %}

    {% if counts.deleted and not dry_run %}
        {% if hindsight._prepare_table(table, hindsight._history_columns()).missing %}
            {% do hindsight._fail(
                'nothing was deleted, because ' ~ table ~ ' needs new columns first, and they could not be added.'
                ~ " Run this as the table's owner, when no other session is using it."
            ) %}
        {% endif %}
        {% set first_whole_day = hindsight._hours_before(counts.newest, -24)[:10] ~ ' 00:00:00' %}
        {% set is_unmarked = in_environment ~ ' and is_day_pruned is null'
            ~ ' and executed_at < ' ~ hindsight._time_literal(first_whole_day) %}
        {% set is_unneeded = 'invocation_id || unique_id in (select result_key from (' ~ unneeded ~ ') as unneeded)' %}
        {% set mark = hindsight._warehouse('update_rows')(table, {'is_day_pruned': 'true'}, is_unmarked) %}
        {# A deadline's day can begin on the UTC day before. With its build deleted, it would look missed. #}
        {% set is_too_early = in_environment ~ ' and deadlines is not null and executed_at < '
            ~ hindsight._time_literal(hindsight._hours_before(first_whole_day, -24)) %}
        {% set forget = hindsight._warehouse('update_rows')(table, {'deadlines': 'null'}, is_too_early) %}
        {% set delete = hindsight._warehouse('delete_rows')(table, in_environment ~ ' and ' ~ is_unneeded) %}
        {# Where there is no transaction, days are marked first, so that a failed delete bends nothing. #}
        {% do hindsight._commit([mark, forget, hindsight._warehouse('large_query')(delete)]) %}
    {% endif %}
    {{ return({'deleted': counts.deleted, 'spared': counts.older - counts.deleted}) }}
{% endmacro %}


{% macro _prune_samples(environment, cutoff, dry_run) %}
    {% set table = hindsight._samples_table() %}
    {% if not hindsight._inspect_table(table).columns %}
        {{ return(0) }}
    {% endif %}

    {% set is_old = hindsight._in_environment(environment) ~ ' and recorded_at < ' ~ hindsight._time_literal(cutoff) %}
    {% set count = hindsight._query('select count(*) as n from ' ~ table ~ ' where ' ~ is_old)[0].n %}
    {% if count and not dry_run %}
        {% do hindsight._prepare_table(table) %}
        {% do hindsight._commit([hindsight._warehouse('delete_rows')(table, is_old)]) %}
    {% endif %}
    {{ return(count) }}
{% endmacro %}


{% macro _prune_backups(environment, cutoff, dry_run) %}
    {% set backups = hindsight._list_backups(environment) | selectattr('made_at', 'lt', cutoff) | list %}
    {% for backup in backups if not dry_run %}
        {% do hindsight._commit(['drop table if exists ' ~ backup.table]) %}
    {% endfor %}
    {{ return(backups | length) }}
{% endmacro %}
