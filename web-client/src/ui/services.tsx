// The portal can load this module's entry again with a new `portal`, so nothing made from one lives at module level.
import { createContext, useContext, type ComponentType } from "react";
import type { DocumentAddress } from "../api/address";
import type { Portal } from "../api/portal";
import type { Api } from "../api/routes";
import type { Tabs } from "../api/Tabs";
import type { Unsent } from "../api/Unsent";
import type { Store } from "../lib/Signal";

export interface Services {
  portal: Portal;
  api: Api;
  tabs: Tabs;
  unsent: Unsent;
  /** The document that the person deleted last, for as long as Undo is offered. */
  trashed: Store<(DocumentAddress & { label: string }) | null>;
}

const ServicesContext = createContext<Services | null>(null);

/** Wraps a component for `portal.slots.register`, so that the hooks below work inside it. */
export function withServices<Props extends object>(services: Services, Component: ComponentType<Props>) {
  return function Slot(props: Props) {
    return (
      <ServicesContext.Provider value={services}>
        <Component {...props} />
      </ServicesContext.Provider>
    );
  };
}

export function useServices(): Services {
  const services = useContext(ServicesContext);
  if (!services) throw new Error("A Documents component was drawn outside withServices");
  return services;
}

export const usePortal = () => useServices().portal;
export const useApi = () => useServices().api;
export const useUnsent = () => useServices().unsent;
