{# `history` is what _record returned. #}
{% macro _say_causes(invocation, rows, history) %}
    {% set earlier_runs = hindsight._history_rows(history.table, history.catalog_entry) if history else none %}
    {% set summary = hindsight._summary(invocation, rows, earlier_runs) %}
    {% if summary %}
        {% do hindsight._say(summary) %}
    {% endif %}
{% endmacro %}


{# The causes of one invocation as text, or none. Without `history`, a from-clause item, it cannot say which are new. #}
{% macro _summary(invocation, rows, history) %}
    {% set by_name = rows | selectattr('category') | sort(attribute='unique_id') %}
    {% set causes = by_name | sort(attribute='blocked_count', reverse=true) | list %}
    {% if not causes %}
        {{ return(none) }}
    {% endif %}

    {% set skipped = rows | selectattr('blocked_by') | list | length %}
    {% set paragraphs = [
        hindsight._count_text(causes | length, 'cause') ~ ', ' ~ hindsight._number_text(skipped)
        ~ ' skipped because of ' ~ ('it' if causes | length == 1 else 'them')
    ] %}

    {% set shown = causes[:10] %}
    {% set ages = hindsight._ages(shown, invocation, history) if history else {} %}
    {% for cause, message in zip(shown, hindsight._safe_messages_of(shown)) %}
        {% do paragraphs.append(loop.index ~ '. ' ~ hindsight._cause_text(cause, message, ages.get(cause.unique_id))) %}
    {% endfor %}
    {% if causes | length > shown | length %}
        {% set rest = hindsight._number_text(causes | length - shown | length) %}
        {% do paragraphs.append('... and ' ~ rest ~ ' more, which failure_causes lists.') %}
    {% endif %}

    {% do paragraphs.append('Rerun: ' ~ hindsight._rerun_command(rows, causes)) %}
    {{ return(paragraphs | join('\n\n')) }}
{% endmacro %}


{% macro _cause_text(cause, message, age) %}
    {% set facts = [
        'blocked ' ~ hindsight._number_text(cause.blocked_count) if cause.blocked_count else none,
        age,
        'owner ' ~ cause.owner if cause.owner else none,
    ] %}
    {% set heading = hindsight._display_name(cause) ~ ' [' ~ cause.category ~ '] ' ~ facts | select | join(', ') %}
    {% set reason = hindsight._reason_line(message) if message else none %}
    {{ return([heading | trim, reason, 'Next: ' ~ cause.next_step] | select | join('\n   ')) }}
{% endmacro %}


{# For each cause that has results, "new" or "broken since ...", from the 30 days before this invocation. #}
{% macro _ages(causes, invocation, history) %}
    {% set month_ago = hindsight._hours_before(invocation.recorded_at, 30 * 24) %}
    {% set sql %}
        with
        runs as (
            select unique_id, executed_at, recorded_at, invocation_id, {{ hindsight._is_broken() }} as is_broken
            from {{ history }}
            where {{ hindsight._in_environment(invocation.environment) }}
                and unique_id in ({{ hindsight._text_literals(causes | map(attribute='unique_id')) }})
                and {{ hindsight._executed_between(month_ago, invocation) }}
                and recorded_at < {{ hindsight._time_literal(invocation.recorded_at) }}
                and {{ hindsight._is_counted_run() }}
        ),
        ordered_runs as (select *, {{ hindsight._run_position('unique_id') }} from runs)
        select
            unique_id,
            {{ hindsight._broken_since() }} as broken_since,
            count(case when not is_broken then 1 end) as good_runs
        from ordered_runs
        group by unique_id
    {% endset %}

    {% set ages = {} %}
    {% for cause in causes if not cause.is_inferred %}
        {% do ages.update({cause.unique_id: 'new'}) %}
    {% endfor %}
    {% for node in hindsight._query(sql) if node.broken_since and node.unique_id in ages %}
        {% set since = hindsight._minute_text(node.broken_since) ~ ('' if node.good_runs else ' or earlier') %}
        {% do ages.update({node.unique_id: 'broken since ' ~ since}) %}
    {% endfor %}
    {{ return(ages) }}
{% endmacro %}
