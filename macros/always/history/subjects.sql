{# A row's subject is the model, seed, snapshot or source that it builds or tests. It gives the row names and owner. #}
{% macro _add_subjects(rows, nodes) %}
    {%- set subjects = {none: {'tested_owner': none}} %}
    {%- for row in rows %}
        {%- set node = nodes[row['unique_id']] %}
        {%- set kind = row['resource_type'] %}
        {%- set is_test = kind in ['test', 'unit_test'] %}
        {%- set subject_id = (node.attached_node or hindsight._tested_id(node)) if is_test else row['unique_id'] %}
        {%- if subject_id not in subjects %}
            {%- do subjects.update({subject_id: hindsight._describe_subject(subject_id, nodes.get(subject_id))}) %}
        {%- endif %}

        {%- set subject = subjects[subject_id] %}
        {%- if is_test or kind == 'source' %}
            {%- do row.update(subject) %}
        {%- else %}
            {%- do row.update({'model_name': subject['model_name'], 'checksum': subject['checksum']}) %}
        {%- endif %}
        {%- if kind == 'test' and node.depends_on.nodes != [subject_id] %}
            {%- do row.update(hindsight._ref_columns(node.depends_on.nodes or [])) %}
        {%- endif %}

        {%- set may_have_own_owner = is_test and (node.config.meta or not subject_id) %}
        {%- set inherited = subject['tested_owner'] if subject_id else hindsight._shared_owner(node) %}
        {%- do row.update({'owner': hindsight._owner(node, inherited) if may_have_own_owner else inherited}) %}
    {%- endfor %}
{% endmacro %}


{# The columns that a model or source gives to its tests. `node` is none if it did not run. #}
{% macro _describe_subject(unique_id, node) %}
    {%- set node = node or hindsight._graph_node(unique_id) or {'config': {}} %}
    {%- set kind = 'source' if unique_id.startswith('source.') else 'model' %}
    {%- set name = unique_id.split('.', 2)[2] %}
    {{- return({
        kind ~ '_name': name,
        kind ~ '_refs': name,
        'tested_unique_id': unique_id,
        'tested_owner': hindsight._owner(node, none),
        'tested_tags': (node.tags or []) | join(','),
        'checksum': node.checksum.checksum if node.checksum else none,
    }) }}
{% endmacro %}


{% macro _ref_columns(parents) %}
    {%- set models = [] %}
    {%- set sources = [] %}
    {%- for parent in parents | unique(case_sensitive=true) | sort if not parent.startswith('function.') %}
        {%- set names = sources if parent.startswith('source.') else models %}
        {%- do names.append(hindsight._short_name(parent)) %}
    {%- endfor %}
    {{- return({'model_refs': models | join(','), 'source_refs': sources | join(',')}) }}
{% endmacro %}


{# The node's meta.owner, else the owner of what it tests, else its group's. #}
{% macro _owner(node, tested_owner) %}
    {%- set meta = node.config.meta or node.meta or {} %}
    {%- set source_meta = node.source_meta or {} %}
    {%- set owner = meta['owner'] or source_meta['owner'] or tested_owner or hindsight._group_owner(node) %}
    {{- return(owner if owner is string or owner is none else hindsight._owner_text(owner)) }}
{% endmacro %}


{# The owner that all of a singular test's parents have, if there is one. #}
{% macro _shared_owner(test) %}
    {%- set owners = [] %}
    {%- for parent in test.depends_on.nodes or [] if not parent.startswith('function.') %}
        {%- do owners.append(hindsight._owner(hindsight._graph_node(parent) or {'config': {}}, none)) %}
    {%- endfor %}
    {{- return(owners[0] if owners and owners.count(owners[0]) == owners | length else none) }}
{% endmacro %}


{% macro _group_owner(node) %}
    {%- set group = node.group or node.config.group %}
    {%- if not group %}
        {{- return(none) }}
    {%- endif %}

    {%- set owners = hindsight._state('group owners') %}
    {%- if not owners %}
        {%- do owners.update(hindsight._group_owners()) %}
    {%- endif %}
    {{- return(owners.get(group) or none) }}
{% endmacro %}


{# An owner can also be written as a list, a number, or a name with an address. #}
{% macro _owner_text(owner) %}
    {%- if owner is mapping %}
        {%- set owner = owner.get('name') or owner.get('email') or owner.values() | select | list %}
    {%- endif %}
    {%- set is_list = owner is iterable and owner is not string %}
    {{- return(owner | join(', ') if is_list else owner | string) }}
{% endmacro %}
