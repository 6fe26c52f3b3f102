{#
    Passes labels down a graph: each node gets its own and those of all nodes above it. Hundreds of labels can reach
    thousands of nodes, so nodes with the same labels share one set, and a set notes what it adds to an earlier one.
    Returns `sets`, and in `number_of` the position there of each node's set. A node without labels has none.
#}
{% macro _inherit_labels(own_labels, lineage) %}
    {% set labelling = {'sets': [], 'number_of': {}, 'known_unions': {}} %}
    {% set number_of = labelling.number_of %}
    {% set parents = lineage.parents %}

    {% for unique_id in lineage.order %}
        {% set numbers = [] %}
        {% for parent in parents[unique_id] if parent in number_of %}
            {% do numbers.append(number_of[parent]) %}
        {% endfor %}
        {% if unique_id in own_labels or (numbers | length > 1 and numbers | min != numbers | max) %}
            {% do number_of.update({unique_id: hindsight._union(labelling, numbers, own_labels.get(unique_id, []))}) %}
        {% elif numbers %}
            {% do number_of.update({unique_id: numbers[0]}) %}
        {% endif %}
    {% endfor %}
    {{ return(labelling) }}
{% endmacro %}


{# The number of the set that holds the numbered sets and `labels`. #}
{% macro _union(labelling, numbers, labels) %}
    {% set key = numbers | join(',') ~ ' ' ~ labels | join(',') %}
    {% if key in labelling['known_unions'] %}
        {{ return(labelling['known_unions'][key]) }}
    {% endif %}

    {% set sets = labelling['sets'] %}
    {% set largest = namespace(number=none, labels={}) %}
    {% for number in numbers if sets[number]['labels'] | length > largest.labels | length %}
        {% set largest.number = number %}
        {% set largest.labels = sets[number]['labels'] %}
    {% endfor %}

    {% set united = dict(largest.labels) %}
    {% for number in numbers if number != largest.number %}
        {% do united.update(sets[number]['labels']) %}
    {% endfor %}
    {% do united.update(dict(zip(labels, labels))) %}
    {% set added = (united | list)[largest.labels | length:] %}
    {% if added %}
        {% do sets.append({'labels': united, 'base': largest.number, 'added': added}) %}
    {% endif %}

    {% set number = sets | length - 1 if added else largest.number %}
    {% do labelling['known_unions'].update({key: number}) %}
    {{ return(number) }}
{% endmacro %}


{# For each label, how many of the numbered sets hold it. A number counts as often as it is listed. #}
{% macro _count_labels(sets, numbers) %}
    {% set uses = {} %}
    {% for number in numbers %}
        {% do uses.update({number: uses[number] + 1 if number in uses else 1}) %}
    {% endfor %}

    {% set counts = {} %}
    {# Last first, so that a set has the uses of all that build on it. #}
    {% for label_set in sets | reverse %}
        {% set use_count = uses.get(loop.revindex0, 0) %}
        {% do uses.update({label_set['base']: uses.get(label_set['base'], 0) + use_count}) %}
        {% for label in label_set['added'] %}
            {% do counts.update({label: counts[label] + use_count if label in counts else use_count}) %}
        {% endfor %}
    {% endfor %}
    {{ return(counts) }}
{% endmacro %}


{# For each set, its first `limit` labels in alphabetical order. #}
{% macro _first_labels(sets, limit) %}
    {% set firsts = [] %}
    {% for label_set in sets %}
        {% set inherited = [] if label_set['base'] is none else firsts[label_set['base']] %}
        {% do firsts.append(((inherited + label_set['added']) | sort(case_sensitive=true))[:limit]) %}
    {% endfor %}
    {{ return(firsts) }}
{% endmacro %}
