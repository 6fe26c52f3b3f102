{#
    dbt prints its own errors after the hook, so the summary stands between two rules that are easy to scroll to.
    It has the errors as dbt prints them.
#}
{% macro _say_causes(invocation, rows, results) %}
    {% set result_of = hindsight._results_by_id(results) %}
    {% set envelope = hindsight._traits().error_envelope %}
    {% for cause in rows | selectattr('category') if cause['status'] != 'fail' and cause['unique_id'] in result_of %}
        {% set message = ((result_of[cause['unique_id']].message or cause['message'] or '') | string)[:16000] %}
        {% do cause.update({'message': hindsight._without_envelope(message, envelope) if envelope else message}) %}
    {% endfor %}

    {% set rule = '=' * 80 %}
    {% do log('\n' ~ rule ~ '\nhindsight: ' ~ hindsight._summary_text(invocation, rows) ~ '\n' ~ rule, info=true) %}
{% endmacro %}


{# The parts of a failed invocation's summary. `show` is the macro that writes each of users' texts. #}
{% macro _summary(invocation, rows, show) %}
    {% set entries = hindsight._entries(rows, hindsight._time_text(invocation.recorded_at)) %}
    {% set causes = rows | selectattr('category') | list %}
    {% set texts = [] %}
    {% for entry in entries[:10] %}
        {% do texts.append(hindsight._entry_text(entry, rows, invocation, show)) %}
    {% endfor %}

    {% set is_folded = causes | length > entries | length %}
    {% set failures = ' of ' ~ hindsight._count_text(causes | length, 'failure') if is_folded else '' %}
    {% set skipped = hindsight._number_text(rows | selectattr('blocked_by') | list | length) %}
    {% set rest = hindsight._number_text(entries | length - texts | length) %}
    {{ return({
        'headline': hindsight._count_text(entries | length, 'cause') ~ failures ~ ', ' ~ skipped
            ~ ' skipped because of ' ~ ('it' if entries | length == 1 else 'them'),
        'entries': texts,
        'rest': '... and ' ~ rest ~ ' more, which failure_causes lists.' if entries[10:] else none,
        'rerun': hindsight._rerun_command(rows),
        'rerun_notes': hindsight._rerun_notes(invocation, causes, show),
    }) }}
{% endmacro %}


{# What the command cannot do by itself. #}
{% macro _rerun_notes(invocation, causes, show) %}
    {% set notes = ['Add the --vars that this run had. Their values are not kept.'] if invocation.vars_key else [] %}
    {% if invocation.is_partial_data %}
        {% do notes.append('This run had --empty or --sample. The command builds all rows.') %}
    {% endif %}

    {% set tests = causes | selectattr('category', 'equalto', 'test_failure') | selectattr('tested_unique_id') %}
    {% set incremental = [] %}
    {% for unique_id in tests | map(attribute='tested_unique_id') | unique(case_sensitive=true) %}
        {% if unique_id in graph.nodes and graph.nodes[unique_id].config.materialized == 'incremental' %}
            {% do incremental.append(show(hindsight._short_name(unique_id))) %}
        {% endif %}
    {% endfor %}

    {% if incremental and '--full-refresh' not in causes | map(attribute='rerun_options') | join %}
        {% set models = hindsight._list_text(incremental, 5) %}
        {% do notes.append('Rows already stored in ' ~ models ~ ' stay, until you delete them or refresh it fully.') %}
    {% endif %}
    {{ return(notes) }}
{% endmacro %}


{% macro _summary_text(invocation, rows) %}
    {% set summary = hindsight._summary(invocation, rows, hindsight._one_line) %}
    {% set paragraphs = [summary.headline] %}
    {% for entry in summary.entries %}
        {% set heading = loop.index ~ '. ' ~ entry.title ~ ' [' ~ entry.category ~ '] ' ~ entry.facts %}
        {% do paragraphs.append(([heading | trim] + entry.lines) | join('\n   ')) %}
    {% endfor %}
    {% set rerun = (['Rerun: ' ~ summary.rerun] + summary.rerun_notes) | join('\n') if summary.rerun else none %}
    {{ return((paragraphs + [summary.rest, rerun]) | select | join('\n\n')) }}
{% endmacro %}
