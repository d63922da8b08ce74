//! The built-in codemods. Each has a directory here and a line in the registry.

mod kubectl;
mod unused_provider;
pub(crate) mod upgrade;

use crate::rules::Codemod;

macro_rules! registry {
    (rust { $($module:ident,)* } hcl { $($directory:ident,)* }) => {
        $(mod $module;)*

        /// Returns the codemods sorted by group and then by id.
        pub(crate) fn all() -> Vec<Codemod> {
            let mut codemods = vec![
                $($module::codemod(include_str!(concat!(stringify!($module), "/README.md"))),)*
                $(crate::rules::built_in(
                    include_str!(concat!(stringify!($directory), "/rule.codemod.hcl")),
                    include_str!(concat!(stringify!($directory), "/README.md")),
                ),)*
            ];
            codemods.sort_by_key(|codemod| (codemod.group as u8, codemod.id.clone()));
            codemods
        }
    };
}

registry! {
    rust {
        fileset_count,
        fileset_for_each,
        hoist_provisioner,
        legacy_index,
        legacy_splat,
        list_map_functions,
        lookup_to_index,
        null_resource,
        provider_version,
        quoted_reference,
        redundant_depends_on,
        self_reference,
        sort_policy_buckets,
        template_file,
        unused_declaration,
        unused_suppression,
        vapp_entity_race,
        vra_version_guard,
    }
    hcl {
        interpolation_only,
        quoted_type,
    }
}
