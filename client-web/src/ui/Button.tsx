import type { ComponentChildren } from "preact";
import { isSecondTap } from "./doubleTap";
import { Icon, type IconName } from "./Icon";

interface Props {
  kind?: "primary" | "plain" | "quiet" | "danger";
  icon?: IconName;
  /** The accessible name, where the children do not say it all. */
  label?: string;
  class?: string;
  submit?: boolean;
  disabled?: boolean;
  /** For one whose place another may take at once: the second half of a double tap is ignored. */
  guarded?: boolean;
  onClick?: () => unknown;
  children?: ComponentChildren;
}

export function Button({ kind = "plain", icon, label, submit, disabled, guarded, onClick, children, ...rest }: Props) {
  return (
    <button
      type={submit ? "submit" : "button"}
      class={`button button-${kind} ${children === undefined ? "button-icon" : ""} ${rest.class ?? ""}`}
      aria-label={label}
      disabled={disabled}
      onClick={(event) => !(guarded && isSecondTap(event)) && onClick?.()}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
