{# Like _nodes_by_id, for the keys of _old_test_key. A test is matched only if just one test of the graph fits. #}
{% macro _nodes_by_name(keys) %}
    {% set index = hindsight._test_index() %}
    {% set field_names = hindsight._old_test_fields() | list %}
    {% set matches = {} %}
    {% for key in keys %}
        {% set old = dict(zip(field_names, key.split('\n', field_names | length - 1) | map('trim') | list)) %}
        {% do old.update(parents=hindsight._old_parent_names(old)) %}
        {% if old.unique_id.startswith('test.') %}
            {% do matches.update({key: hindsight._match_id(old.unique_id)}) %}
        {% elif old.name or old.short_name %}
            {% do matches.update({key: hindsight._match_name(old, index)}) %}
        {% endif %}
    {% endfor %}
    {{ return(matches) }}
{% endmacro %}


{# The graph's `tests`, listed under their name, and under their generic name with each parent; and those `parents`. #}
{% macro _test_index() %}
    {% set index = {'tests': {}, 'parents': {}} %}
    {% for unique_id in graph.nodes.keys() | list + graph.sources.keys() | list if unique_id[:5] != 'test.' %}
        {% do index.parents.update({hindsight._parent_name(unique_id): unique_id}) %}
    {% endfor %}

    {% for unique_id in graph.nodes.keys() if unique_id[:5] == 'test.' %}
        {% set node = graph.nodes[unique_id] %}
        {% set test = {'node': node, 'unique_id': unique_id, 'parents': []} %}
        {% set labels = [node.name] %}
        {% for parent in node.depends_on.nodes | unique %}
            {% do test.parents.append(hindsight._parent_name(parent)) %}
            {% do labels.append(node.test_metadata.name ~ ' ' ~ test.parents[-1]) if node.test_metadata %}
        {% endfor %}
        {% for label in labels | unique %}
            {% do index.tests.update({label: index.tests.get(label, []) + [test]}) %}
        {% endfor %}
    {% endfor %}
    {{ return(index) }}
{% endmacro %}


{# "orders" or "raw.payments". The macro does not store a model's version. #}
{% macro _parent_name(unique_id) %}
    {% set parts = unique_id.lower().split('.') %}
    {{ return(parts[2:] | join('.') if parts[0] == 'source' else parts[2]) }}
{% endmacro %}


{# Some copies put a schema before a model's name. #}
{% macro _old_parent_names(old) %}
    {% set names = [] %}
    {% for text, part_count in [(old.models, 1), (old.sources, 2)] %}
        {% for name in text.lower().split(',') | map('trim') | select %}
            {% do names.append(name.split('.')[-part_count:] | join('.')) %}
        {% endfor %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{% macro _match_name(old, index) %}
    {% set candidates = index.tests.get(old.name or old.short_name, []) %}
    {% if not old.name and not candidates and old.parents %}
        {% set candidates = index.tests.get(old.short_name ~ ' ' ~ old.parents[0], []) %}
    {% endif %}

    {% set fitting = [] %}
    {% for test in candidates if hindsight._fits_old_test(test, old, old.name and candidates | length == 1) %}
        {% do fitting.append(test) %}
    {% endfor %}
    {% if fitting | length == 1 %}
        {{ return(dict(fitting[0], is_matched=true)) }}
    {% endif %}
    {{ return(hindsight._unmatched_test(old, index)) }}
{% endmacro %}


{# A generic test's name can be given to tests of several models, or of several columns. #}
{% macro _fits_old_test(test, old, is_only_one) %}
    {% if not test.node.test_metadata %}
        {{ return(true) }}
    {% elif is_only_one %}
        {{ return(not old.parents or old.parents | select('in', test.parents) | list | length > 0) }}
    {% endif %}

    {# For a relationships test, the other model's column comes first. #}
    {% set column = old.columns.lower().split(',')[-1] | trim %}
    {% set has_column = not column or column == (test.node.column_name or '') | lower %}
    {{ return(has_column and not old.parents | reject('in', test.parents) | list) }}
{% endmacro %}


{# Its id is made up from what the table says, so that its results still form one history. #}
{% macro _unmatched_test(old, index) %}
    {% set name = old.name or ([old.short_name] + old.parents + [old.columns]) | select | join('_') %}
    {% set is_generic = old.short_name and old.short_name != name %}
    {% set suffix = '.' ~ local_md5(([name] + old.parents | sort) | join(' '))[:10] if is_generic else '' %}
    {% set parent_ids = [] %}
    {% for parent in old.parents | unique if parent in index.parents %}
        {% do parent_ids.append(index.parents[parent]) %}
    {% endfor %}

    {% set node = dict(
        hindsight._gone_node(name, parent_ids),
        original_file_path=old.file_path,
        column_name=old.columns.split(',')[-1],
        test_metadata={'name': old.short_name, 'kwargs': {}} if is_generic else none
    ) %}
    {{ return({'unique_id': 'test.' ~ project_name ~ '.' ~ name ~ suffix, 'node': node, 'is_matched': false}) }}
{% endmacro %}
