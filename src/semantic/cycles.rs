//! Dependency cycles, as Terraform's graph has them.

use super::Module;
use crate::configs::{Address, AddressKind, Reference};
use crate::syntax::{Kind, Node};
use foldhash::{HashMap, HashSet};
use petgraph::graph::{DiGraph, NodeIndex};
use std::collections::BTreeSet;
use std::path::Path;

/// A module call is not one vertex: each output depends only on the arguments that it reads.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Vertex<'m> {
    /// For a module call, the call as a whole.
    Declaration(Address<'m>),
    Argument(Address<'m>, &'m str),
    Output(Address<'m>, &'m str),
}

/// What to assume of a module whose source is not available.
#[derive(Clone, Copy, PartialEq)]
enum Assumption {
    OutputsReadAllArguments,
    OutputsReadNoArgument,
}

struct DependencyGraph<'m> {
    assumption: Assumption,
    /// The variables that an output of the module at a path depends on.
    output_inputs: HashMap<(&'m Path, &'m str), BTreeSet<&'m str>>,
}

/// Returns a declaration of `after` that is on a dependency cycle, if `after` has more such cycles than `before`.
/// `changed` are the declarations that gained a reference; a new cycle passes through one of them.
pub(crate) fn find_new_cycle<'m>(
    before: Module<'_>,
    after: Module<'m>,
    changed: &[Address<'m>],
) -> Option<Address<'m>> {
    let starts = changed.iter().copied().map(Vertex::Declaration);
    let witness = *DependencyGraph::new(Assumption::OutputsReadAllArguments).find_cyclic(after, starts).first()?;
    // Two remote modules may read each other's outputs without a real cycle, so what counts is an increase.
    let count_cyclic = |module: Module<'_>, assumption| {
        let starts = module.all_declarations().map(|(address, _)| Vertex::Declaration(address));
        DependencyGraph::new(assumption).find_cyclic(module, starts).len()
    };
    let mut assumptions = [Assumption::OutputsReadAllArguments, Assumption::OutputsReadNoArgument].into_iter();
    assumptions.any(|assumption| count_cyclic(after, assumption) > count_cyclic(before, assumption)).then_some(witness)
}

impl<'m> DependencyGraph<'m> {
    fn new(assumption: Assumption) -> Self {
        Self { assumption, output_inputs: HashMap::default() }
    }

    /// Returns the part of `module`'s graph that is reachable from `starts`.
    fn explore(&mut self, module: Module<'m>, starts: impl Iterator<Item = Vertex<'m>>) -> DiGraph<Vertex<'m>, ()> {
        let (mut graph, mut indexes) = (DiGraph::new(), HashMap::default());
        let mut add =
            |graph: &mut DiGraph<_, _>, vertex| *indexes.entry(vertex).or_insert_with(|| graph.add_node(vertex));
        starts.for_each(|vertex| _ = add(&mut graph, vertex));
        let mut next_index = 0;
        while let Some(&vertex) = graph.node_weight(NodeIndex::new(next_index)) {
            for dependency in self.find_dependencies(module, vertex) {
                let target = add(&mut graph, dependency);
                graph.add_edge(NodeIndex::new(next_index), target, ());
            }
            next_index += 1;
        }
        graph
    }

    /// Returns the declarations on the cycles that are reachable from `starts`.
    fn find_cyclic(&mut self, module: Module<'m>, starts: impl Iterator<Item = Vertex<'m>>) -> BTreeSet<Address<'m>> {
        let graph = self.explore(module, starts);
        let components = petgraph::algo::kosaraju_scc(&graph).into_iter();
        let cycles =
            components.filter(|component| component.len() > 1 || graph.contains_edge(component[0], component[0]));
        let get_address =
            |(Vertex::Declaration(address) | Vertex::Argument(address, _) | Vertex::Output(address, _))| address;
        cycles.flatten().map(|index| get_address(graph[index])).collect()
    }

    fn find_dependencies(&mut self, module: Module<'m>, vertex: Vertex<'m>) -> HashSet<Vertex<'m>> {
        let (Vertex::Declaration(address) | Vertex::Argument(address, _) | Vertex::Output(address, _)) = vertex;
        let Some(declaration) = module.declaration(address) else { return HashSet::default() };
        let code = match vertex {
            // A variable's validation runs after its value is set.
            Vertex::Declaration(_) if address.kind == AddressKind::Variable => Vec::new(),
            Vertex::Declaration(_) => declaration.nodes().to_vec(),
            Vertex::Argument(_, name) => declaration.find_arguments(name),
            Vertex::Output(_, name) => {
                let arguments = match module.resolve_callee(declaration.node()) {
                    Some(callee) => self.find_output_inputs(callee, name),
                    None if self.assumption == Assumption::OutputsReadNoArgument => BTreeSet::new(),
                    None => declaration.nodes().iter().flat_map(|block| block.attributes()).map(Node::name).collect(),
                };
                let names = arguments.into_iter().chain(["count", "for_each", "depends_on"]);
                return names.map(|name| Vertex::Argument(address, name)).collect();
            }
        };
        // A resource may refer to itself in its provisioners and conditions.
        let is_edge = |reference: &Reference<'m>| {
            reference.address != address
                || !address.kind.has_type()
                || reference
                    .node
                    .top_level_member()
                    .is_none_or(|member| !matches!(member.name(), "provisioner" | "connection" | "lifecycle"))
        };
        code.into_iter().flat_map(Reference::within).filter(is_edge).map(get_vertex).collect()
    }

    fn find_output_inputs(&mut self, module: Module<'m>, name: &'m str) -> BTreeSet<&'m str> {
        if let Some(inputs) = self.output_inputs.get(&(module.path, name)) {
            return inputs.clone();
        }
        // The placeholder ends the recursion if modules call each other in a cycle.
        self.output_inputs.insert((module.path, name), BTreeSet::new());
        let graph =
            self.explore(module, std::iter::once(Vertex::Declaration(Address::untyped(AddressKind::Output, name))));
        let inputs: BTreeSet<&str> = graph
            .node_weights()
            .filter_map(|vertex| match vertex {
                Vertex::Declaration(address) if address.kind == AddressKind::Variable => Some(address.name),
                _ => None,
            })
            .collect();
        self.output_inputs.insert((module.path, name), inputs.clone());
        inputs
    }
}

/// A reference selects one output only through constant steps. With a computed key it depends on the whole call.
fn get_vertex(reference: Reference<'_>) -> Vertex<'_> {
    let is_constant = |step: &Node<'_>| match step.kind() {
        Kind::Index => matches!(step.value().kind(), Kind::String | Kind::Number),
        kind => !kind.is_splat(),
    };
    let output = reference.steps().take_while(is_constant).take(2).find(|step| step.is(Kind::GetAttr));
    match output {
        Some(output) if reference.address.kind == AddressKind::Module => {
            Vertex::Output(reference.address, output.name())
        }
        _ => Vertex::Declaration(reference.address),
    }
}
