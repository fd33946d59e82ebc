{{#build_steps}}
# NVIDIA's files are packaged as they are: nothing is stripped, split off or linked to.
%global debug_package %{nil}
%global __os_install_post %{nil}
%global __arch_install_post %{nil}
%global _build_id_links none

{{/build_steps}}
Name:           {{source}}
Version:        {{cudnn_version}}
Release:        {{release}}
License:        LicenseRef-NVIDIA-cuDNN
URL:            https://developer.nvidia.com/cudnn
Packager:       {{maintainer}}
{{#source_package}}
Source0:        {{source_tarball}}
Source1:        {{source}}.stage
BuildRequires:  coreutils, findutils, tar
{{^any_architecture}}
ExclusiveArch:  {{architecture}}
{{/any_architecture}}
{{/source_package}}
{{#build_steps}}
{{#any_architecture}}
BuildArch:      noarch
{{/any_architecture}}
{{/build_steps}}
{{#packages}}
{{^is_first}}

%package -n {{name}}
{{/is_first}}
Summary:        {{summary}}
AutoReqProv:    no
{{#depends}}
Requires:       {{.}}
{{/depends}}
{{#siblings}}
Requires(post): {{.}}
{{/siblings}}
{{#alternatives}}
Requires(post): /usr/sbin/update-alternatives{{#is_runtime}} /sbin/ldconfig{{/is_runtime}}
Requires(postun): /usr/sbin/update-alternatives{{#is_runtime}} /sbin/ldconfig{{/is_runtime}}
{{/alternatives}}
{{#recommends}}
Recommends:     {{.}}
{{/recommends}}
{{#suggests}}
Suggests:       {{.}}
{{/suggests}}
{{#provides}}
Provides:       {{.}}
{{/provides}}
{{#conflicts}}
Conflicts:      {{.}}
{{/conflicts}}

%description -n {{name}}
{{description}}
{{/packages}}
{{#build_steps}}

%prep
%setup -q -c -T
tar --no-same-owner -xf %{SOURCE0}

%build

%install
sh %{SOURCE1} %{buildroot}
{{/build_steps}}
{{#packages}}
{{#alternatives}}

%post -n {{name}}
{{#is_runtime}}
/sbin/ldconfig
{{/is_runtime}}
{{>alternatives}}

register

%posttrans -n {{name}}
{{>alternatives}}

# Again, since the old version's scripts and the removal of its files come after the first time.
register{{#has_master}} && warn_of_copies{{/has_master}}

%postun -n {{name}}
{{#is_runtime}}
/sbin/ldconfig
{{/is_runtime}}
{{>alternatives}}

if [ ! -e "$master" ]; then
    withdraw
elif [ "$1" -eq 0 ]; then
    register
fi
{{/alternatives}}
{{^alternatives}}
{{#is_runtime}}

%post -n {{name}} -p /sbin/ldconfig

%postun -n {{name}} -p /sbin/ldconfig
{{/is_runtime}}
{{/alternatives}}

%files -n {{name}}
{{#paths}}
{{#is_folder}}%dir {{/is_folder}}{{#is_document}}%doc {{/is_document}}{{#is_licence}}%license {{/is_licence}}{{path}}
{{/paths}}
{{/packages}}

%changelog
* {{day}} {{maintainer}} - {{version}}
- Package NVIDIA's cuDNN {{cudnn_version}} unchanged, with cudnn-pack.
