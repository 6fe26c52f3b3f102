{#
    Gives `symptom_of` to each cause that one further upstream probably explains. A fault passes down the graph: a
    node that could not be built explains any failure, duplicates explain duplicates, and a failed rule about a column
    explains the same rule about a column of the same name. The cause furthest upstream wins.
#}
{% macro _mark_symptoms(causes, lineage) %}
    {% set causes_at = {} %}
    {% for cause in causes %}
        {% set is_attached = cause['resource_type'] == 'test' and cause.get('tested_unique_id') %}
        {% set place = cause['tested_unique_id'] if is_attached else cause['unique_id'] %}
        {% do causes_at.update({place: causes_at.get(place, []) + [cause]}) %}
    {% endfor %}

    {# For each node, the id of the cause behind each fault that it passes on. #}
    {% set faults_of = {} %}
    {% for unique_id in lineage.order %}
        {% set faults = {} %}
        {% for parent in lineage.parents[unique_id] if parent in faults_of %}
            {% do faults.update(faults_of[parent]) %}
        {% endfor %}
        {% if unique_id in causes_at %}
            {% do hindsight._trace_faults(causes_at[unique_id], faults) %}
        {% endif %}
        {% if faults %}
            {% do faults_of.update({unique_id: faults}) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# Marks the causes at one node that `faults` from above explain, and adds the others' faults, unless muted. #}
{% macro _trace_faults(causes, faults) %}
    {% set from_above = dict(faults) %}
    {% for cause in causes %}
        {% set fault = hindsight._fault_of(cause) %}
        {% set is_about_data = cause['category'] in ['test_failure', 'database'] %}
        {% set explanation = from_above.get(fault) or from_above.get('not built') if is_about_data else none %}
        {% set is_muted = cause.get('muted_until') and hindsight._is_muted(cause, hindsight._clock()) %}
        {% if explanation %}
            {% do cause.update({'symptom_of': explanation}) %}
        {% elif fault and fault not in faults and not is_muted %}
            {% do faults.update({fault: cause['unique_id']}) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro _fault_of(cause) %}
    {% set rule = cause.get('generic_name') or '' %}
    {% if cause['resource_type'] in ['model', 'seed', 'snapshot'] %}
        {{ return('not built') }}
    {% elif cause['category'] != 'test_failure' %}
        {{ return(none) }}
    {% elif modules.re.search('^unique(_combination_of_columns)?$|_to_be_unique$', rule) %}
        {{ return('duplicates') }}
    {% endif %}
    {{ return(rule ~ ' of ' ~ cause['column_name'] | lower if cause.get('column_name') else none) }}
{% endmacro %}
