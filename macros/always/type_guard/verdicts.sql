{# What the guard does about its findings. #}

{% macro _warn_of_drift(node, table, findings, finding_lines) %}
    {% do hindsight._state('type warnings').setdefault(node.unique_id, []).append(finding_lines) %}
    {% set drift = hindsight._count_text(findings | length, 'column type') %}
    {% set dropped = hindsight._dropped_text(table, findings) %}
    {% do exceptions.warn([
        'hindsight: ' ~ node.name ~ ' has drifted in ' ~ drift ~ ', and is written anyway.',
        finding_lines,
        'To change the type, dbt drops ' ~ dropped if dropped else none,
    ] | select | join('\n')) %}
{% endmacro %}


{% macro _back_up_and_stop(table, incoming, findings, comparison) %}
    {% do hindsight._note_stopped_node(model, findings) %}
    {% set advice = hindsight._ways_forward(model, table, findings) %}
    {% set backup_note = hindsight._back_up(table, hindsight._incoming_rows(incoming), comparison, findings) %}
    {% if incoming.staged or incoming.relation %}
        {% do hindsight._warehouse('drop_staging')(incoming.staged or incoming.relation) %}
    {% endif %}

    {% set changes = hindsight._count_text(findings | length, 'column type') %}
    {% do hindsight._fail([
        model.name ~ ' would change ' ~ changes ~ ', so nothing was written to it.',
        hindsight._finding_lines(findings, comparison),
        backup_note,
        advice,
    ] | join('\n')) %}
{% endmacro %}


{# For triage, since dbt keeps no message for a microbatch model. #}
{% macro _note_stopped_node(node, findings) %}
    {% set changes = [] %}
    {% for finding in findings %}
        {% do changes.append({
            'text': finding.name ~ ' ' ~ hindsight._type_change_text(finding),
            'cast': hindsight._column_cast(finding.name, finding.stored_type),
        }) %}
    {% endfor %}
    {% do hindsight._state('type changes').update({node.unique_id: changes}) %}
    {% do hindsight._state('backups').setdefault(node.unique_id, []) %}
{% endmacro %}


{% macro _finding_lines(findings, comparison) %}
    {% set total = hindsight._number_text(comparison.total + (comparison.deleted or 0)) %}
    {% set lines = [] %}
    {% for finding in findings %}
        {% set share = hindsight._number_text(finding.misfits) ~ ' of ' ~ total ~ ' incoming rows do not fit' %}
        {% set verdict = 'the warehouse does not convert this without a cast' if finding.is_refused else share %}
        {% do lines.append([finding.name, hindsight._type_change_text(finding), verdict]) %}
    {% endfor %}
    {{ return(hindsight._aligned(lines)) }}
{% endmacro %}


{% macro _type_change_text(finding) %}
    {{ return(hindsight._show_type(finding.stored_type) ~ ' -> ' ~ hindsight._show_type(finding.incoming_type)) }}
{% endmacro %}
