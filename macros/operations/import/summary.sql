{% macro _import_summary(plan, survey, errors, dry_run) %}
    {% set total = hindsight._count_text(hindsight._total(survey.new, 'results'), 'result') %}
    {% set lines = [
        ('would import ' if dry_run else 'imported ') ~ total ~ ' from ' ~ plan.origin.name
        ~ ' into ' ~ plan.history.table ~ '.'
    ] %}
    {% for environment in hindsight._surveyed_environments(survey.new) %}
        {% set rows = survey.new | selectattr('environment', 'equalto', environment) | list %}
        {% do lines.append('  ' ~ environment ~ ': ' ~ hindsight._counts_and_dates(rows, survey.matches)) %}
    {% endfor %}

    {% do lines.extend(hindsight._passed_over_lines(survey)) %}
    {% for group in plan.targets.left_out %}
        {% do lines.append(hindsight._left_out_line(group)) %}
    {% endfor %}
    {% do lines.extend(hindsight._unmatched_lines(survey)) %}
    {% if errors and errors.over_limit %}
        {% do lines.append(
            "Only dbt's heading is kept of " ~ hindsight._count_text(errors.over_limit, 'older error') ~ '.'
        ) %}
    {% endif %}
    {{ return((lines + plan.origin.notes) | join('\n')) }}
{% endmacro %}


{% macro _total(rows, column) %}
    {{ return(rows | map(attribute=column) | map('int') | sum) }}
{% endmacro %}


{% macro _passed_over_lines(survey) %}
    {% set stored = hindsight._total(survey.stored, 'results') %}
    {% set repeats = hindsight._total(survey.new, 'source_rows') - hindsight._total(survey.new, 'results') %}
    {% set unreadable = hindsight._total(survey.unreadable, 'source_rows') %}
    {% set lines = [] %}
    {% if stored %}
        {% do lines.append('Already stored: ' ~ hindsight._count_text(stored, 'result') ~ '.') %}
    {% endif %}
    {% if repeats %}
        {% do lines.append(
            'Left out: ' ~ hindsight._count_text(repeats, 'row') ~ ' of a node that is in its run more than once.'
            ~ ' Its worst result is kept.'
        ) %}
    {% endif %}
    {% if unreadable %}
        {% do lines.append(
            'Left out: ' ~ hindsight._count_text(unreadable, 'row') ~ ' without a time, a name or an invocation,'
            ~ " or with a status that is not one of dbt's, such as pass, warn, fail and error."
        ) %}
    {% endif %}
    {{ return(lines) }}
{% endmacro %}


{# "2025-01-31 to 2026-01-30 (1,200 test, 300 model)" #}
{% macro _counts_and_dates(rows, matches) %}
    {% set counts = {} %}
    {% for row in rows %}
        {% set kind = matches[row.node_key].unique_id.split('.')[0] %}
        {% do counts.update({kind: counts.get(kind, 0) + row.results}) %}
    {% endfor %}

    {% set parts = [] %}
    {% for kind in ['test', 'unit_test', 'source', 'model', 'seed', 'snapshot', 'function'] if kind in counts %}
        {% set label = 'freshness' if kind == 'source' else kind | replace('_', ' ') %}
        {% do parts.append(hindsight._number_text(counts[kind]) ~ ' ' ~ label) %}
    {% endfor %}
    {% set first = hindsight._time_text(rows | map(attribute='first_at') | min)[:10] %}
    {% set last = hindsight._time_text(rows | map(attribute='last_at') | max)[:10] %}
    {{ return(first ~ ' to ' ~ last ~ ' (' ~ parts | join(', ') ~ ')') }}
{% endmacro %}


{% macro _left_out_line(group) %}
    {% set runs = 'Left out: ' ~ hindsight._count_text(group.runs, 'run') %}
    {% if group.project_name != project_name %}
        {{ return(runs ~ ' of the project ' ~ (group.project_name or '(not stored)') ~ '.') }}
    {% endif %}
    {% set without_target = ' without a target. To import those, give from_environment: none.' %}
    {{ return(runs ~ (' of the target ' ~ group.target_name ~ '.' if group.target_name else without_target)) }}
{% endmacro %}


{% macro _unmatched_lines(survey) %}
    {% set unmatched = {} %}
    {% for row in survey.new if not survey.matches[row.node_key].is_matched %}
        {% set match = survey.matches[row.node_key] %}
        {% set entry = unmatched.setdefault(match.unique_id, {'name': match.node.name, 'results': 0}) %}
        {% do entry.update(results=entry.results + row.results) %}
    {% endfor %}
    {% if not unmatched %}
        {{ return([]) }}
    {% endif %}

    {% set entries = unmatched.values() | sort(attribute='name') | sort(attribute='results', reverse=true) %}
    {% set lines = ['Not matched in the project, and so kept as inactive:'] %}
    {% for entry in entries[:50] %}
        {% do lines.append('  ' ~ entry.name ~ ': ' ~ hindsight._count_text(entry.results, 'result')) %}
    {% endfor %}
    {{ return(lines + (['  and ' ~ hindsight._number_text(entries | length - 50) ~ ' more'] if entries[50:] else [])) }}
{% endmacro %}
