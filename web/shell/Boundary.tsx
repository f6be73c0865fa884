import { Component, type ReactNode } from "react";
import { Failure } from "../ui/states.js";

/** Keeps a fault in one view from blanking the app. */
export class Boundary extends Component<{ children: ReactNode }, { error: Error | null }> {
  override state: { error: Error | null } = { error: null };

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return this.props.children;
    return (
      <Failure title="This view could not be shown" error={error} retry={() => location.assign(location.pathname)} />
    );
  }
}
