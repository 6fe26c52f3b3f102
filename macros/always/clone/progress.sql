{% macro _report_clone(line) %}
    {% if flags.WHICH == 'run-operation' %}
        {% do hindsight._answer(line) %}
    {% else %}
        {% do hindsight._say(line) %}
    {% endif %}
{% endmacro %}


{% macro _describe_clone_step(step, seconds, dry_run) %}
    {% set destination = hindsight._show_table(step.destination) %}
    {% if step.action == 'skipped' %}
        {{ return(destination ~ ' skipped: ' ~ step.reason) }}
    {% endif %}

    {% set source = hindsight._show_table(step.source) if step.source else '(no source known)' %}
    {% set outcome = 'would be ' ~ step.action if dry_run and step.action != 'missing' else step.action %}
    {% set duration = '' if dry_run else ' (' ~ '%.2f' | format(seconds) ~ ' s)' %}
    {{ return(source ~ ' -> ' ~ destination ~ ' ' ~ outcome ~ duration) }}
{% endmacro %}


{% macro _clone_totals(plan, lost_views, dry_run) %}
    {% set actions = plan | map(attribute='action') | list %}
    {% set totals = [
        actions.count('copied') ~ ' copied',
        actions.count('kept') ~ ' kept',
        actions.count('missing') ~ ' missing from the source',
        actions.count('skipped') ~ ' skipped' if 'skipped' in actions else none,
    ] %}
    {% set sentences = ['dry run, nothing changed:'] if dry_run else [] %}
    {% do sentences.append(totals | select | join(', ') ~ '.') %}
    {% if 'kept' in actions %}
        {% do sentences.append('To overwrite the kept tables, set replace to true.') %}
    {% endif %}

    {% set names = [] %}
    {% for view in lost_views %}
        {% do names.append(hindsight._show_table(view)) %}
    {% endfor %}
    {% if names %}
        {% do sentences.append(
            'These views ' ~ ('would be' if dry_run else 'were') ~ ' dropped with the replaced tables;'
            ~ ' build them again: ' ~ names | join(', ')
        ) %}
    {% endif %}
    {{ return(sentences | join(' ')) }}
{% endmacro %}
